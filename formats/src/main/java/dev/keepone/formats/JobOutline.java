package dev.keepone.formats;

import dev.keepone.core.flow.Plan;
import java.util.List;
import java.util.Map;

/**
 * What a job or pipeline holds, and what of it translates.
 *
 * @param rules by the position of each translated stage that removes duplicates, what it does in words
 */
public record JobOutline(
        String name,
        List<Plan.Verdict> stages,
        List<Connection> connections,
        Map<Integer, String> rules,
        List<String> warnings) {
    /** A link between the stages at two positions. Its name may be empty. */
    public record Connection(int from, int to, String name) {}

    /** A job with nothing to connect. */
    public JobOutline(String name, List<Plan.Verdict> stages, List<String> warnings) {
        this(name, stages, List.of(), Map.of(), warnings);
    }

    public JobOutline {
        stages = List.copyOf(stages);
        connections = List.copyOf(connections);
        rules = Map.copyOf(rules);
        warnings = List.copyOf(warnings);
    }
}
