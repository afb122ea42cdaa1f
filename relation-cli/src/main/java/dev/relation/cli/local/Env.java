package dev.relation.cli.local;

import com.google.common.base.Joiner;
import dev.relation.cli.shell.Shell;
import dev.relation.stack.Stack;
import dev.relation.stack.plan.Extra;
import dev.relation.stack.plan.Plan;
import java.util.LinkedHashMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

@Command(name = "env", description = "Print export lines with the local stack's addresses and an admin token.")
public final class Env implements Runnable {
    private final Shell shell;

    public Env(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        Stack stack = shell.stack();
        Plan plan = stack.plan();
        var variables = new LinkedHashMap<String, String>();
        variables.put("RELATION_URL", plan.url().toString());
        if (stack.urls().size() > 1) {
            variables.put("RELATION_URLS", Joiner.on(',').join(stack.urls()));
        }
        variables.put("RELATION_GRPC", plan.grpc());
        if (plan.shape().has(Extra.KAFKA)) {
            variables.put("RELATION_KAFKA", plan.kafka().address());
        }
        variables.put("RELATION_TOKEN", plan.tokens().admin());
        shell.result(
                variables,
                variables.entrySet().stream()
                        .map(variable -> "export " + variable.getKey() + "=" + variable.getValue())
                        .collect(Collectors.joining("\n")));
    }
}
