package dev.relation.bulk.stage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;

/**
 * A temporary folder that only its owner can read. It goes when it is closed or the JVM exits. After a kill, which
 * frees the lock inside it, the next one made beside it removes it.
 */
public final class Scratch implements AutoCloseable {
    private static final String PREFIX = "relation-scratch-";
    private static final String LOCK = "in-use";

    /** Closing any channel to a file frees this process's lock on it, so the sweep must not open these. */
    private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Scratch::remove)));
    }

    private final Path folder;
    private final FileChannel lock;

    private Scratch(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    public static synchronized Scratch in(Path parent) {
        try {
            Path folder = Files.createTempDirectory(parent.toRealPath(), PREFIX);
            OPEN.add(folder);
            // The file gets its name once it is locked, or another process could take this folder for abandoned.
            Path unnamed = folder.resolve(LOCK + ".new");
            FileChannel lock = FileChannel.open(unnamed, CREATE_NEW, WRITE);
            lock.lock();
            Files.move(unnamed, folder.resolve(LOCK));
            sweepBeside(folder);
            return new Scratch(folder, lock);
        } catch (IOException e) {
            throw new BulkException("cannot make a temporary folder in " + parent + ": " + e, e);
        }
    }

    public Path folder() {
        return folder;
    }

    @Override
    public void close() {
        remove(folder);
        OPEN.remove(folder);
        try {
            lock.close();
        } catch (IOException e) {
            throw new BulkException("cannot release " + folder + ": " + e, e);
        }
    }

    private static void sweepBeside(Path own) throws IOException {
        try (var siblings = Files.newDirectoryStream(own.resolve("..").normalize(), PREFIX + "*")) {
            for (Path sibling : siblings) {
                if (!OPEN.contains(sibling) && isAbandoned(sibling, own)) {
                    remove(sibling);
                }
            }
        }
    }

    private static boolean isAbandoned(Path folder, Path own) {
        try {
            if (!Files.isDirectory(folder, NOFOLLOW_LINKS)
                    || !Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
                return false;
            }
            try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), WRITE)) {
                return lock.tryLock() != null;
            }
        } catch (IOException beingMadeOrRemoved) {
            return false;
        }
    }

    private static void remove(Path folder) {
        FileUtils.deleteQuietly(folder.toFile());
    }
}
