package dev.keepone.formats;

import dev.keepone.core.flow.Plan;
import java.util.List;

/** What a job or pipeline holds, and what of it translates. */
public record JobOutline(String name, List<Plan.Verdict> stages, List<String> warnings) {
    public JobOutline {
        stages = List.copyOf(stages);
        warnings = List.copyOf(warnings);
    }
}
