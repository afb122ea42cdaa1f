package dev.relation.drill.history;

/** How a call ended: its HTTP status, with the code and the detail of a problem. */
public record Status(int http, String code, String detail) {
    public static final Status OK = new Status(200, "", "");
    public static final Status UNSENT = new Status(0, "unsent", "no connection");

    /** The request may have arrived, but no answer did. */
    public static Status unanswered(String detail) {
        return new Status(0, "unanswered", detail);
    }

    public boolean isOk() {
        return http / 100 == 2;
    }

    /** Whether a write that ended so may take effect all the same, at any later time. */
    public boolean isInDoubt() {
        return http >= 500 || (http == 0 && !equals(UNSENT));
    }

    @Override
    public String toString() {
        return isOk() ? "ok" : (http == 0 ? code : http + " " + code) + " (" + detail + ")";
    }
}
