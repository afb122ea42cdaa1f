package dev.relation.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HelpTest {
    /** The benchmark is a program of its own, with its own help. */
    static Stream<String> commands() {
        return Pattern.compile("(?m)^  ([a-z-]+)  ")
                .matcher(run("--help").out())
                .results()
                .map(command -> command.group(1))
                .filter(command -> !command.equals("bench"));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasAnExampleAndItsExitStatuses(String command) {
        Run help = run(command, "--help");
        assertThat(help.status()).isZero();
        assertThat(help.out()).contains("Exit status:").containsPattern("(?s)Examples:.*relation " + command);
    }

    @Test
    void withoutACommandTheCommandsAreListed() {
        Run run = run();
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("Commands:", "Examples:");
    }

    @Test
    void aMistakeGetsItsReasonAndAPointerToTheHelp() {
        assertThat(run("import", "--dry").err())
                .contains("Unknown option: '--dry'", "--dry-run", "relation import --help")
                .doesNotContain("Examples:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"test -pl relation-core", "package"})
    void theCommandsOfACheckoutSaySo(String line) {
        Run run = run(line.split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("in a checkout");
    }

    @ParameterizedTest
    @CsvSource({"impo, import", "import --dry, --dry-run", "local fre, freeze", "export --format pa, parquet"})
    void bashCompletesCommandsOptionsAndValues(String typed, String offered, @TempDir Path folder) throws Exception {
        Path script = Files.writeString(
                folder.resolve("completion"), run("completion", "bash").out());
        String pressTab = """
                source "$0"
                COMP_LINE="relation $1"
                COMP_WORDS=($COMP_LINE)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_relation
                echo "${COMPREPLY[@]}"
                """;
        Process bash = new ProcessBuilder("bash", "-c", pressTab, script.toString(), typed).start();
        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo(offered);
    }

    private static Run run(String... arguments) {
        return Run.of(Map.of(), arguments);
    }
}
