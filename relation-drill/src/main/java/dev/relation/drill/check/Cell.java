package dev.relation.drill.check;

/** One user's follow, block or mute of another: the unit that a write sets and a read shows. */
record Cell(long from, Tie tie, long to) {
    enum Tie {
        FOLLOW,
        BLOCK,
        MUTE
    }

    static Cell follow(long from, long to) {
        return new Cell(from, Tie.FOLLOW, to);
    }

    static Cell block(long from, long to) {
        return new Cell(from, Tie.BLOCK, to);
    }

    static Cell mute(long from, long to) {
        return new Cell(from, Tie.MUTE, to);
    }

    @Override
    public String toString() {
        return from + " " + tie + " " + to;
    }
}
