package dev.relation.stack.host;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Striped;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.locks.Lock;

/** The file operations of a stack. */
public final class Folders {
    /** A file lock belongs to a whole JVM, so its threads take turns here first. */
    private static final Striped<Lock> THREAD_LOCKS = Striped.lazyWeakLock(Integer.MAX_VALUE / 2);

    private Folders() {}

    /** Creates a folder, and any missing parents, for its owner alone. */
    public static Path createPrivate(Path folder) throws IOException {
        return Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Replaces a file in one step with one that only its owner can read. */
    public static Path writePrivate(Path file, String text) throws IOException {
        Path draft = Files.createTempFile(file.getParent(), "draft", null);
        Files.writeString(draft, text);
        return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    public static Path writePrivate(Path file, Map<String, String> settings) throws IOException {
        var properties = new Properties();
        properties.putAll(settings);
        var escaped = new ByteArrayOutputStream();
        properties.store(escaped, null);
        return writePrivate(file, escaped.toString(StandardCharsets.ISO_8859_1));
    }

    /** Makes {@code to} a copy of the folder {@code from}, dropping what it held. */
    public static void copy(Path from, Path to) throws IOException {
        delete(to);
        try (var paths = Files.walk(from)) {
            for (Path path : paths.toList()) {
                Files.copy(path, to.resolve(from.relativize(path)));
            }
        }
    }

    /** Copies, and waits until the disk has it all. */
    public static void copyToDisk(Path from, Path to) throws IOException {
        copy(from, to);
        try (var paths = Files.walk(to)) {
            for (Path path : paths.toList()) {
                try (var channel = FileChannel.open(path)) {
                    channel.force(false);
                }
            }
        }
    }

    /** Deletes a file or a whole folder, if it is there. Links are not followed. */
    public static void delete(Path path) throws IOException {
        if (Files.exists(path)) {
            MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** Does the work once no other thread or process holds the lock file. Child processes do not inherit the lock. */
    public static void whileLocked(Path file, Io work) throws IOException, InterruptedException {
        Lock turn = THREAD_LOCKS.get(file);
        turn.lockInterruptibly();
        try (var channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            channel.lock();
            work.run();
        } finally {
            turn.unlock();
        }
    }
}
