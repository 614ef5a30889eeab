package dev.keepone.flows;

import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Ties;
import dev.keepone.core.flow.Flow;
import dev.keepone.core.flow.Outlet;
import dev.keepone.core.flow.Plan;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A flow with files for its ends.
 *
 * @param sources by an inlet's name
 * @param targets by an outlet's name; the other outlets are not run
 * @param finish a last change to each outlet
 * @param removed for the rows that the flow's one deduplication removes
 */
public record FlowJob(
        Flow flow,
        Optional<String> stage,
        Map<String, List<Input>> sources,
        Map<String, Destination> targets,
        UnaryOperator<Outlet> finish,
        Optional<Destination> removed,
        Optional<RemovalLimit> maxRemoved) {

    /** The plan by the job's own declarations, which names the inlets and outlets. */
    public static Plan declared(Flow flow, Optional<String> stage) {
        return Plan.of(flow, new Plan.Settings(stage, Map.of(), List.of(), Ties.STABLE, true));
    }
}
