package dev.keepone.report;

import dev.keepone.formats.JobOutline.Connection;
import java.util.ArrayList;
import java.util.List;

/** Gives each stage a layer below those of the stages that feed it. A loop, which CDAP's files can hold, is cut. */
final class Layers {
    private Layers() {}

    static int[] of(int stages, List<Connection> links) {
        int[] waiting = new int[stages];
        links.forEach(link -> waiting[link.to()]++);
        int[] layers = new int[stages];
        boolean[] placed = new boolean[stages];
        List<Integer> order = new ArrayList<>();
        while (order.size() < stages) {
            int next = leastWaiting(waiting, placed);
            placed[next] = true;
            order.add(next);
            for (Connection link : links) {
                if (link.from() == next && !placed[link.to()]) {
                    waiting[link.to()]--;
                    layers[link.to()] = Math.max(layers[link.to()], layers[next] + 1);
                }
            }
        }
        // A short branch then moves down to the stage that it feeds, rather than send a long link there.
        for (int index = stages - 1; index >= 0; index--) {
            int stage = order.get(index);
            links.stream()
                    .filter(link -> link.from() == stage && layers[link.to()] > layers[stage])
                    .mapToInt(link -> layers[link.to()] - 1)
                    .min()
                    .ifPresent(lowest -> layers[stage] = lowest);
        }
        return layers;
    }

    private static int leastWaiting(int[] waiting, boolean[] placed) {
        int least = -1;
        for (int stage = 0; stage < waiting.length; stage++) {
            if (!placed[stage] && (least < 0 || waiting[stage] < waiting[least])) {
                least = stage;
            }
        }
        return least;
    }
}
