package dev.relation.tests.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Reads the sources, which also reaches the modules that no test has on its class path. */
class PackagesTest {
    private static final Set<Path> PACKAGES = new TreeSet<>();

    @BeforeAll
    static void findPackages() throws IOException {
        try (var modules =
                Files.newDirectoryStream(Path.of(".."), module -> Files.isDirectory(module.resolve("src/main/java")))) {
            for (Path module : modules) {
                try (var files = Files.walk(module.resolve("src/main/java"))) {
                    files.filter(Files::isRegularFile).map(Path::getParent).forEach(PACKAGES::add);
                }
            }
        }
    }

    @Test
    void packagesAreNamedForWhatTheyDo() {
        assertThat(PACKAGES)
                .isNotEmpty()
                .allSatisfy(folder -> assertThat(folder + "/").doesNotContainPattern("/(impl|utils?|dto|common)/"));
    }

    @Test
    void everyPackageIsDescribedAndNullMarked() {
        assertThat(PACKAGES)
                .isNotEmpty()
                .allSatisfy(folder -> assertThat(folder.resolve("package-info.java"))
                        .content()
                        .contains("/**", "@NullMarked"));
    }
}
