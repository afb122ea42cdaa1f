package dev.relation.drill.load;

/** What one client does, a step at a time. */
interface Role {
    void step() throws InterruptedException;
}
