package dev.keepone.formats.datastage;

import dev.keepone.core.Keep;
import dev.keepone.core.Wording;
import dev.keepone.core.flow.Flow;
import dev.keepone.core.flow.Link;
import dev.keepone.core.flow.Operation;
import dev.keepone.core.flow.Plan;
import dev.keepone.core.flow.SortKey;
import dev.keepone.core.flow.Step;
import dev.keepone.formats.JobOutline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the outline of a flow. */
final class Outlines {
    private Outlines() {}

    static JobOutline of(Flow flow, List<String> warnings) {
        List<Plan.Verdict> verdicts = Plan.of(flow, Plan.Settings.NONE).verdicts();
        Map<String, Integer> producers = new HashMap<>();
        List<JobOutline.Connection> connections = new ArrayList<>();
        Map<Integer, String> rules = new HashMap<>();
        for (int position = 0; position < verdicts.size(); position++) {
            Step step = flow.steps().get(position);
            for (Link link : step.inputs()) {
                Integer producer = producers.get(link.id());
                if (producer != null) {
                    connections.add(new JobOutline.Connection(producer, position, link.name()));
                }
            }
            for (Link link : step.outputs()) {
                producers.put(link.id(), position);
            }
            boolean translated = verdicts.get(position).translated();
            if (translated && step.operation() instanceof Operation.Deduplicate removal) {
                rules.put(position, sentence(removal.keys(), removal.keep()));
            } else if (translated && step.operation() instanceof Operation.Sort sort && sort.unique()) {
                rules.put(position, sentence(sort.keys(), Keep.FIRST));
            }
        }
        return new JobOutline(flow.name(), verdicts, connections, rules, warnings);
    }

    private static String sentence(List<SortKey> keys, Keep keep) {
        List<String> caseless =
                keys.stream().filter(SortKey::ignoreCase).map(SortKey::column).toList();
        String key = Wording.quoteAll(keys.stream().map(SortKey::column).toList())
                + (caseless.isEmpty() ? "" : " (ignoring case in " + Wording.quoteAll(caseless) + ")");
        return "Of the rows " + (keys.isEmpty() ? "that are equal in every column" : "with the same " + key)
                + ", keeps the " + (keep == Keep.LAST ? "last" : "first") + " to arrive.";
    }
}
