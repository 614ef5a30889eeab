package dev.keepone.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * A command, or a group of options that commands share, which declares each option as a field. picocli's annotations
 * would do the same, but reading them takes half of a short run.
 *
 * <p>An option's names are separated by spaces, and its order is its place in the help.
 */
abstract class Options {
    final CommandSpec command;

    /** Starts a command. */
    Options() {
        command = CommandSpec.wrapWithoutInspection(this);
    }

    /** Starts a group, whose options go to its owner's command. */
    Options(Options owner) {
        command = owner.command;
    }

    /** An option that has a value once the arguments are parsed. */
    record Option<T>(ArgSpec spec) {
        T get() {
            return spec.getValue();
        }

        void set(T value) {
            spec.setValue(value);
        }
    }

    /** An option that is null unless it is given. */
    record NullableOption<T>(ArgSpec spec) {
        @Nullable
        T get() {
            return spec.getValue();
        }

        void set(@Nullable T value) {
            spec.setValue(value);
        }
    }

    static OptionSpec.Builder help() {
        return OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.");
    }

    final Option<Boolean> flag(String names, int order, String description) {
        return new Option<>(
                add(option(boolean.class, names, "", order, description).initialValue(false)));
    }

    final Option<Boolean> hiddenFlag(String name) {
        return new Option<>(add(OptionSpec.builder(name).hidden(true).initialValue(false)));
    }

    final <T> NullableOption<T> optional(Class<T> type, String names, String label, int order, String description) {
        return new NullableOption<>(add(option(type, names, label, order, description)));
    }

    final <T> Option<T> defaulted(Class<T> type, T value, String names, String label, int order, String description) {
        return new Option<>(add(option(type, names, label, order, description).initialValue(value)));
    }

    final Option<String> required(String names, String label, int order, String description) {
        return new Option<>(
                add(option(String.class, names, label, order, description).required(true)));
    }

    final Option<List<String>> repeated(String names, String label, int order, String description) {
        return new Option<>(
                add(option(List.class, names, label, order, description).initialValue(List.of())));
    }

    final NullableOption<Path> fileToWrite(String names, int order, String description) {
        return new NullableOption<>(
                add(option(Path.class, names, "FILE", order, description).converters(new OutputFile())));
    }

    /** The one argument that is no option. */
    final Option<String> operand(String label, String description) {
        return new Option<>(add(operand(String.class, label, description).required(true)));
    }

    /** All the arguments that are no options. */
    final <T> Option<List<T>> operands(Class<T> type, String label, int atLeast, String description) {
        return new Option<>(add(operand(type, label, description)
                .type(List.class)
                .auxiliaryTypes(type)
                .arity(atLeast == 0 ? "0..1" : atLeast + "..*")
                .required(atLeast > 0)
                .initialValue(List.of())));
    }

    private static OptionSpec.Builder option(Class<?> type, String names, String label, int order, String description) {
        return OptionSpec.builder(names.split(" "))
                .type(type)
                .converters(Converters.of(type))
                .paramLabel(label)
                .order(order)
                .description(description);
    }

    private static PositionalParamSpec.Builder operand(Class<?> type, String label, String description) {
        return PositionalParamSpec.builder()
                .type(type)
                .converters(Converters.of(type))
                .paramLabel(label)
                .description(description);
    }

    private ArgSpec add(OptionSpec.Builder builder) {
        OptionSpec option = builder.build();
        command.addOption(option);
        return option;
    }

    private ArgSpec add(PositionalParamSpec.Builder builder) {
        PositionalParamSpec operand = builder.build();
        command.addPositional(operand);
        return operand;
    }
}
