package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;

/** A job's stages, each after those that feed it. A link may lack either end. */
public record Flow(String name, List<Step> steps) {
    public static final int MOST_STAGES = 5_000;
    public static final String INPUT = "input";

    /** Takes the stages in any order. */
    public Flow {
        if (steps.size() > MOST_STAGES) {
            throw new KeeponeException(steps.get(MOST_STAGES).label() + " is beyond the limit of "
                    + Wording.count(MOST_STAGES, "stage") + " in a job.");
        }
        steps = inFlowOrder(steps);
    }

    /** A flow whose one outlet is its one inlet, {@link #INPUT}: the start for {@link Outlet#then}. */
    public static Flow copying() {
        Operation read = new Operation.Read(List.of(), Optional.empty(), Optional.empty(), Optional.empty());
        return new Flow(
                INPUT,
                List.of(new Step(INPUT, "import", "", read, List.of(), List.of(Link.of(INPUT, "rows")), List.of())));
    }

    /** The stage with this name, exactly or else in another letter case. */
    public Step step(String wanted) {
        return steps.stream()
                .filter(step -> step.name().equals(wanted))
                .findFirst()
                .or(() -> steps.stream()
                        .filter(step -> step.name().equalsIgnoreCase(wanted))
                        .findFirst())
                .orElseThrow(() -> new KeeponeException(
                        "The job " + quote(name) + " has no stage " + quote(wanted) + ". Its stages are "
                                + quoteAll(steps.stream().map(Step::name).toList()) + "."));
    }

    private static List<Step> inFlowOrder(List<Step> steps) {
        Map<String, Integer> producers = new HashMap<>();
        List<List<Integer>> consumers = new ArrayList<>();
        for (int index = 0; index < steps.size(); index++) {
            consumers.add(new ArrayList<>());
            for (Link link : steps.get(index).outputs()) {
                if (producers.put(link.id(), index) != null) {
                    throw new KeeponeException(steps.get(index).label() + " writes the link " + quote(link.name())
                            + ", which is already written.");
                }
            }
        }
        int[] waiting = new int[steps.size()];
        Queue<Integer> ready = new PriorityQueue<>();
        for (int index = 0; index < steps.size(); index++) {
            for (Link link : steps.get(index).inputs()) {
                Integer producer = producers.get(link.id());
                if (producer != null) {
                    consumers.get(producer).add(index);
                    waiting[index]++;
                }
            }
            if (waiting[index] == 0) {
                ready.add(index);
            }
        }
        List<Step> ordered = new ArrayList<>();
        while (!ready.isEmpty()) {
            int next = ready.remove();
            ordered.add(steps.get(next));
            for (int consumer : consumers.get(next)) {
                if (--waiting[consumer] == 0) {
                    ready.add(consumer);
                }
            }
        }
        for (int index = 0; index < steps.size(); index++) {
            if (waiting[index] > 0) {
                throw new KeeponeException(steps.get(index).label() + " is fed by links that form a loop.");
            }
        }
        return List.copyOf(ordered);
    }
}
