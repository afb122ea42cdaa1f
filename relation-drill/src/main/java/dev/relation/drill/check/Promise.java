package dev.relation.drill.check;

/** What the service promises. docs/reliability.md has the full text. */
public enum Promise {
    P1("acknowledged writes last"),
    P2("copies converge"),
    P3("counts are exact"),
    P4("reads are fresh or labelled"),
    P5("walks are whole and in order"),
    P6("nothing crosses a block or an erasure"),
    P7("one store out stops little");

    final String summary;

    Promise(String summary) {
        this.summary = summary;
    }
}
