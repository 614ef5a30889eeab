package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import java.util.List;

/**
 * A stage of a flow.
 *
 * @param kind its operator, as the job names it
 * @param place where its file defines it, such as "line 12"; perhaps empty
 * @param notes where its translation departs from it
 */
public record Step(
        String name,
        String kind,
        String place,
        Operation operation,
        List<Link> inputs,
        List<Link> outputs,
        List<String> notes) {
    public Step {
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
        notes = List.copyOf(notes);
    }

    public Step with(Operation newOperation, List<Link> newInputs) {
        return new Step(name, kind, place, newOperation, newInputs, outputs, notes);
    }

    /** Such as {@code The stage "Tidy" (line 12)}. */
    String label() {
        return "The stage " + quote(name) + (place.isEmpty() ? "" : " (" + place + ")");
    }
}
