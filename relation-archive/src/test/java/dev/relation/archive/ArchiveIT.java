package dev.relation.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.CondaPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the archive as a user would: read-only in a path with spaces, through a link, from another folder. */
class ArchiveIT {
    private record Run(int status, String output) {}

    private static final String VERSION = System.getProperty("archive.version");
    private static final Pattern LISTED = Pattern.compile("(?m)^  [^:]+:([^:]+):(\\S+)");

    @TempDir
    static Path folder;

    private static Path install;
    private static Path home;
    private static Map<Path, Long> unpacked;

    @BeforeAll
    static void unpack() throws Exception {
        Path place = Files.createDirectory(folder.resolve("my programs"));
        home = Files.createDirectory(folder.resolve("my home"));
        assertThat(run("tar", "-xf", System.getProperty("archive.file"), "-C", place.toString()))
                .isEqualTo(new Run(0, ""));
        install = place.resolve("relation-" + VERSION);
        Files.createSymbolicLink(home.resolve("relation"), home.relativize(install.resolve("bin/relation")));
        assertThat(run("chmod", "-R", "a-w", install.toString()).status()).isZero();
        unpacked = timesOfChange();
    }

    /** Permissions alone would not stop root. */
    @AfterAll
    static void nothingWasWrittenToTheInstall() throws Exception {
        run("chmod", "-R", "u+w", install.toString());
        assertThat(timesOfChange()).isEqualTo(unpacked);
    }

    @Test
    void itKnowsItsVersion() throws Exception {
        assertThat(run("./relation", "--version").output()).contains("relation " + VERSION + "\n");
    }

    @Test
    void itReadsAFileToImport() throws Exception {
        Files.writeString(home.resolve("my follows.csv"), "1,2\n2,3\n1,2\n");
        Run run = run("./relation", "import", "--dry-run", "--json", "my follows.csv");
        assertThat(run.output()).contains("\"imported\":2,\"duplicates\":1");
        assertThat(run.status()).isZero();
    }

    @Test
    void itMatchesAPattern() throws Exception {
        Files.writeString(home.resolve("ring.csv"), "1,2\n2,3\n3,4\n4,1\n");
        assertThat(run("./relation", "match", "square", "--list", "ring.csv").output())
                .contains("a,b,c,d", "Rows: 1");
    }

    @Test
    void anOptionBeforeTheCommandIsNotTakenForIt() throws Exception {
        Files.writeString(home.resolve("pair.csv"), "1,2\n");

        assertThat(run("./relation", "--json", "match", "a-b", "pair.csv").output())
                .contains("\"count\":1", "jdk.incubator.vector");
    }

    @Test
    void itAnalysesAFileOnSpark() throws Exception {
        Files.writeString(home.resolve("two parts.csv"), "1,2\n2,3\n8,9\n");

        Run run = run("./relation", "analyze", "components", "two parts.csv", "--json");

        assertThat(run.output()).contains("\"count\":2", "\"largest\":3");
        assertThat(run.status()).isZero();
    }

    /** Each of 40 users follows the next four, round a ring, which makes six triangles each. */
    @Test
    void itFetchesSparkAndListsMatchesInTwoExecutorsThatReadRedisThroughASmallCache() throws Exception {
        Files.write(
                home.resolve("my ring.csv"),
                IntStream.range(0, 160)
                        .mapToObj(i -> i / 4 + "," + (i / 4 + i % 4 + 1) % 40)
                        .toList());
        int port = Loopback.findFree(1);
        Process redis = new ProcessBuilder(
                        CondaPrograms.path(Cache.ofUser(_ -> {}), "redis-server"),
                        "--bind",
                        Loopback.HOST,
                        "--port",
                        "" + port)
                .directory(folder.toFile())
                .start();
        try {
            await().ignoreExceptions()
                    .untilAsserted(() -> Loopback.connect(port).close());
            Run run = run(
                    "./relation",
                    "match",
                    "triangle",
                    "my ring.csv",
                    "--list",
                    "--out",
                    "spark.csv",
                    "--json",
                    "--master",
                    "local-cluster[2,1,1024]",
                    "--conf",
                    "spark.cores.max=2",
                    "--conf",
                    "spark.scheduler.minRegisteredResourcesRatio=1",
                    "--store",
                    "redis://" + Loopback.HOST + ":" + port,
                    "--cache",
                    "0.00016");
            assertThat(run.output()).contains("\"rows\":240", "\"hitRate\":0.");
            assertThat(run.status()).isZero();
        } finally {
            redis.destroyForcibly();
        }
        run("./relation", "match", "triangle", "my ring.csv", "--list", "--out", "here.csv");
        assertThat(Files.readAllLines(home.resolve("spark.csv")))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(home.resolve("here.csv")));
        assertThat(jarsIn("app/lib")).noneMatch(jar -> jar.startsWith("spark-"));
    }

    @Test
    void itKeepsItsStackInTheUsersHome() throws Exception {
        assertThat(run("./relation", "status").output())
                .contains("there is no stack in " + home.resolve(".relation") + ": run './relation up'");
    }

    @Test
    void itSaysWhatNeedsACheckout() throws Exception {
        for (Run run : List.of(run("./relation", "package"), run("./relation", "up", "--docker"))) {
            assertThat(run.output()).contains("in a checkout");
            assertThat(run.status()).isNotZero();
        }
    }

    @Test
    void itHasTheBenchmark() throws Exception {
        assertThat(run("./relation", "bench", "--help").output()).contains("--follows", "Examples:", "Exit status:");
        assertThat(install.resolve("app/relation-bench-baseline.jar")).isRegularFile();
    }

    @Test
    void itHasTheDocs() {
        assertThat(List.of("README.md", "CHANGELOG.md", "docs/cli.md", "proto/relation/v1/relations.proto"))
                .allSatisfy(name -> assertThat(install.resolve(name)).isRegularFile());
    }

    @Test
    void theLibrariesAreExactlyThoseOnTheClassPathsOfThePrograms() throws IOException {
        var needed = new TreeSet<String>();
        assertThat(jarsIn("app")).contains("relation-server.jar", "relation-cli.jar");
        for (String program : jarsIn("app")) {
            try (var jar = new JarFile(install.resolve("app").resolve(program).toFile())) {
                String classPath = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
                Splitter.on(' ').split(classPath).forEach(needed::add);
            }
        }
        assertThat(jarsIn("app/lib")).map(name -> "lib/" + name).hasSameElementsAs(needed);
    }

    /** The list has one version of each library, so a second one shows here too. */
    @Test
    void everyLibraryIsThereOnceAndHasItsLicenceListed() throws IOException {
        List<String> listed = LISTED.matcher(licences())
                .results()
                .map(library -> library.group(1) + "-" + library.group(2))
                .toList();
        assertThat(jarsIn("app/lib"))
                .filteredOn(
                        jar -> !jar.startsWith("relation-") && listed.stream().noneMatch(jar::startsWith))
                .as("jars that are not listed; for a second version, choose one in the root pom's dependencyManagement")
                .isEmpty();
        assertThat(licences()).doesNotContainIgnoringCase("unknown licen");
    }

    @Test
    void onlyTheMySqlDriverIsUnderTheGplAlone() throws IOException {
        Stream<String> underGpl = Splitter.on("\n\n")
                .splitToStream(licences())
                .filter(section -> section.matches("(?s)[^\n]*(GPL|General Public).*"))
                .flatMap(section -> section.lines().skip(1));
        assertThat(underGpl.filter(library -> !library.endsWith("]")))
                .singleElement()
                .asString()
                .contains("com.mysql:mysql-connector-j:");
    }

    private static Map<Path, Long> timesOfChange() throws IOException {
        try (var paths = Files.walk(install)) {
            return Maps.toMap(paths.iterator(), path -> path.toFile().lastModified());
        }
    }

    private static String licences() throws IOException {
        return Files.readString(install.resolve("THIRD-PARTY.txt"));
    }

    private static List<String> jarsIn(String place) throws IOException {
        try (var files = Files.list(install.resolve(place))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".jar"))
                    .toList();
        }
    }

    private static Run run(String... command) throws IOException, InterruptedException {
        Path output = Files.createTempFile(folder, "output", null);
        var builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("RELATION_"));
        builder.environment().put("HOME", home.toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // Unlike JDK_JAVA_OPTIONS, this outranks the flags of Spark's driver. No run here repays the optimizing
        // compiler.
        builder.environment().put("_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
        Process process = builder.start();
        try {
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).as("it ends").isTrue();
            return new Run(process.exitValue(), Files.readString(output, UTF_8));
        } finally {
            process.destroyForcibly();
        }
    }
}
