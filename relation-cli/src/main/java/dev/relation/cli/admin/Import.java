package dev.relation.cli.admin;

import dev.relation.cli.edges.Columns;
import dev.relation.cli.edges.Edge;
import dev.relation.cli.edges.EdgeList;
import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Import edge lists: on each line, a follower and whom they follow.")
public final class Import implements Callable<Integer> {
    private static final int REJECTIONS_SHOWN = 100;

    record Result(long imported, long duplicates, long selfLoops, long skipped, long rejected) {}

    private final Shell shell;
    private long rejected;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "A text file, or one in gzip if its name ends in .gz.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--undirected", description = "Each line is a follow both ways.")
    boolean undirected;

    @Option(
            names = "--columns",
            paramLabel = "FROM,TO",
            description = "The columns, from 1, of the follower and the followed. Default: as the header says, or 1,2.")
    @Nullable
    String columns;

    @Option(names = "--dry-run", description = "Read and check the files, and send nothing.")
    boolean dryRun;

    public Import(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        for (Path file : files) {
            if (!Files.isReadable(file) || Files.isDirectory(file)) {
                throw new Failure(file + (Files.exists(file) ? " is not a file that can be read" : " does not exist"));
            }
        }
        if (dryRun) {
            var preview = new Preview();
            read(preview);
            preview.print(shell, rejected);
        } else {
            var upload = new Upload(shell, AdminClient.of(shell));
            read(upload);
            print(upload.flush());
        }
        return rejected == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void read(Consumer<Edge> follows) {
        var list = new EdgeList(columns == null ? null : Columns.parse(columns), undirected);
        for (Path file : files) {
            list.read(file, follows, this::reject);
        }
    }

    private void reject(String rejection) {
        if (++rejected <= REJECTIONS_SHOWN) {
            shell.progress(rejection);
        } else if (rejected == REJECTIONS_SHOWN + 1) {
            shell.progress("Further rejected rows are only counted");
        }
    }

    private void print(Imported total) {
        shell.result(
                new Result(total.imported(), total.duplicates(), total.selfLoops(), total.skipped(), rejected),
                "Imported %,d follows (duplicates: %,d; self-loops: %,d; skipped: %,d; rejected rows: %,d)."
                        .formatted(total.imported(), total.duplicates(), total.selfLoops(), total.skipped(), rejected));
    }
}
