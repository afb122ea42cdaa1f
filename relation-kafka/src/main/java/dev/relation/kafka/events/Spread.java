package dev.relation.kafka.events;

import org.apache.kafka.clients.admin.TopicDescription;

/**
 * Where a lane's events go until its next reset, which its position notes. More partitions would break the order of a slot.
 *
 * @param topicId tells the topic from an earlier one of its name
 */
record Spread(int partitions, String topicId) {
    static final Spread NOWHERE = new Spread(0, "");

    static Spread over(TopicDescription topic) {
        return new Spread(topic.partitions().size(), topic.topicId().toString());
    }

    static Spread parse(String note) {
        int sign = note.indexOf('@');
        return new Spread(Integer.parseInt(note, 0, sign, 10), note.substring(sign + 1));
    }

    String note() {
        return partitions + "@" + topicId;
    }
}
