package dev.relation.bulk.progress;

import java.io.IOException;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.text.DecimalFormat;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Messages, and a bar with rate and time left: redrawn in place on a terminal, and a line now and then elsewhere. */
public final class Progress {
    /** The total of work whose size is not known. */
    public static final long UNKNOWN = -1;

    private static final String CLEAR_LINE = "\r\033[K";
    private static final int WIDTH = 79;
    private static final Duration REDRAW = Duration.ofMillis(250);
    private static final Duration LOG = Duration.ofSeconds(10);

    private final PrintWriter out;
    private final boolean terminal;

    public Progress(PrintWriter out, boolean terminal) {
        this.out = out;
        this.terminal = terminal;
    }

    /** For a writer that leads to this process's standard error. */
    public static Progress onStandardError(PrintWriter err) {
        return new Progress(err, standardErrorIsTerminal());
    }

    public synchronized void say(String line) {
        out.println(terminal ? CLEAR_LINE + line : line);
        out.flush();
    }

    /** Starts work that is counted in rows. Keep the name to a word or two. */
    public Task rows(String name, long total) {
        return new Task(name, total, "k", 1000);
    }

    public Task bytes(String name, long total) {
        return new Task(name, total, "MB", 1_000_000);
    }

    /** The JDK's console tells of standard input and output only. */
    private static boolean standardErrorIsTerminal() {
        try {
            Process test = new ProcessBuilder("test", "-t", "2")
                    .redirectError(Redirect.INHERIT)
                    .start();
            return test.onExit().join().exitValue() == 0;
        } catch (IOException noSuchProgram) {
            return false;
        }
    }

    /** One piece of work, which any thread may advance. If it ends quickly it shows nothing. */
    public final class Task implements AutoCloseable {
        private final ProgressBar bar;
        private long shownAt = System.nanoTime();
        private boolean closed;

        private Task(String name, long total, String unit, long unitSize) {
            bar = new ProgressBarBuilder()
                    .setTaskName(name)
                    .setInitialMax(total)
                    .setUnit(unit, unitSize)
                    .showSpeed(new DecimalFormat("0.0"))
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis((int) REDRAW.toMillis())
                    .continuousUpdate()
                    .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH))
                    .build();
        }

        public void advance(long done) {
            bar.stepBy(done);
        }

        @Override
        public void close() {
            synchronized (Progress.this) {
                closed = true;
                draw("");
            }
            bar.close();
        }

        private void show(String text) {
            synchronized (Progress.this) {
                long now = System.nanoTime();
                if (closed || now - shownAt < (terminal ? REDRAW.dividedBy(2) : LOG).toNanos()) {
                    return;
                }
                shownAt = now;
                if (terminal) {
                    draw(text);
                } else {
                    say(text.replaceFirst(" *\\[[ =>]*] *", " ").strip());
                }
            }
        }

        private void draw(String text) {
            if (terminal) {
                out.print(CLEAR_LINE + text);
                out.flush();
            }
        }
    }
}
