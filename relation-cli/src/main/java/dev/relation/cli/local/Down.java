package dev.relation.cli.local;

import dev.relation.cli.shell.Shell;
import dev.relation.stack.Stack;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "down", description = "Stop the local stack.")
public final class Down implements Runnable {
    private final Shell shell;

    @Option(names = "--purge", description = "Delete its data too.")
    boolean purge;

    public Down(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        Optional<Stack> stack = shell.findStack();
        stack.ifPresent(purge ? Stack::purge : Stack::down);
        String done = purge ? "Stopped and deleted the stack in " : "Stopped the stack; its data stays in ";
        shell.result(
                Map.of("stopped", stack.isPresent(), "purged", stack.isPresent() && purge),
                (stack.isPresent() ? done : "There is no stack in ") + shell.home());
    }
}
