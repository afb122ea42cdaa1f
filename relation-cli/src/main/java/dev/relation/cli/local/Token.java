package dev.relation.cli.local;

import dev.relation.bulk.read.table.UserIds;
import dev.relation.cli.shell.Shell;
import dev.relation.stack.plan.Tokens;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "token", description = "Print a bearer token, good for a day, for the local stack.")
public final class Token implements Runnable {
    enum Scope {
        SERVICE,
        ADMIN,
        METRICS
    }

    static final class Bearer {
        @Option(names = "--user", paramLabel = "ID", description = "For this end user.")
        @Nullable
        String user;

        @Option(
                names = "--scope",
                paramLabel = "service|admin|metrics",
                description = "To act for any user; admin adds operations; metrics is only for scraping.")
        @Nullable
        Scope scope;
    }

    private final Shell shell;

    @ArgGroup(multiplicity = "1")
    Bearer bearer = new Bearer();

    public Token(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        String token = sign(shell.tokens());
        shell.result(Map.of("token", token), token);
    }

    private String sign(Tokens tokens) {
        if (bearer.user != null) {
            return tokens.user(UserIds.parse(bearer.user));
        }
        return switch (Objects.requireNonNull(bearer.scope)) {
            case SERVICE -> tokens.service();
            case ADMIN -> tokens.admin();
            case METRICS -> tokens.metrics();
        };
    }
}
