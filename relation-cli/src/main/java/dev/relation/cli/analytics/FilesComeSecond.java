package dev.relation.cli.analytics;

import java.util.List;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The importer's FILE takes every word. This leaves the first to a command that mixes it in. */
final class FilesComeSecond implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
        for (PositionalParamSpec words : List.copyOf(command.positionalParameters())) {
            if (words.isMultiValue()) {
                command.remove(words)
                        .addPositional(words.toBuilder().index("1..*").build());
            }
        }
        return command;
    }
}
