package dev.relation.drill.history;

/** What a user asks for. In an action on their own account, they are the other too. */
public record Command(long user, Action action, long other) {
    public static Command onAccount(long user, Action action) {
        return new Command(user, action, user);
    }

    @Override
    public String toString() {
        return user + " " + action + (other == user ? "" : " " + other);
    }
}
