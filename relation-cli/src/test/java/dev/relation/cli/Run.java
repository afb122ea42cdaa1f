package dev.relation.cli;

import dev.relation.cli.shell.Shell;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** How one run of the command line ended. */
record Run(int status, String out, String err) {
    static Run of(Map<String, String> environment, String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = RelationCli.run(new Shell(environment, new PrintWriter(out), new PrintWriter(err)), arguments);
        return new Run(status, out.toString().strip(), err.toString());
    }
}
