package dev.keepone.core.flow;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One end of a link between stages.
 *
 * @param id the same at both ends, and at no other link's
 * @param producer the stage at its start, which the flow may lack
 * @param adapter what happens to rows at this end
 * @param declared the columns that the job's design lists for it; perhaps none
 * @param propagates whether columns that are not declared flow too
 * @param copies for each declared column that is a plain copy, the input column that it copies; absent if not known
 */
public record Link(
        String id,
        String producer,
        String name,
        Modify adapter,
        List<Field> declared,
        boolean propagates,
        Optional<Map<String, String>> copies) {

    public Link {
        declared = List.copyOf(declared);
    }

    public static Link of(String producer, String name) {
        return new Link(producer + ":" + name, producer, name, Modify.NOTHING, List.of(), true, Optional.empty());
    }
}
