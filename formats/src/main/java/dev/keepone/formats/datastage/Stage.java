package dev.keepone.formats.datastage;

import java.util.List;
import java.util.Optional;

/**
 * An operator as a script writes it, whether it was read from one or from a design.
 *
 * @param options its options, as yet unread
 */
record Stage(String name, String operator, String options, long line, List<Port> inputs, List<Port> outputs) {
    /**
     * An input or an output.
     *
     * @param adapter a Modify specification; perhaps empty
     * @param isStored whether it is a data set on disk, rather than a link
     * @param pin what the design says of the link, at its start
     */
    record Port(String producer, String link, String adapter, boolean isStored, Optional<Design.Pin> pin) {
        static Port of(String producer, String link) {
            return new Port(producer, link, "", false, Optional.empty());
        }

        Port with(Design.Pin designed) {
            return new Port(producer, link, adapter, isStored, Optional.of(designed));
        }

        Port within(String container) {
            return new Port(container + "." + producer, link, adapter, isStored, pin);
        }
    }

    /** A stage with no links, from an operator's name and its options. */
    static Stage of(String name, String command, long line) {
        String[] words = (command.strip() + " ").split("\\s", 2);
        return new Stage(name, words[0], words[1], line, List.of(), List.of());
    }

    /** A stage's name without its containers'. */
    static String lastName(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    Stage with(List<Port> newInputs, List<Port> newOutputs) {
        return new Stage(name, operator, options, line, newInputs, newOutputs);
    }

    Stage as(String newName, String newOptions) {
        return new Stage(newName, operator, newOptions, line, inputs, outputs);
    }
}
