package dev.keepone.benchmark;

import dev.keepone.benchmark.Case.Lineup;
import dev.keepone.benchmark.Contender.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** The timings of one case, whose contenders took turns and left the same survivors. */
record Race(String work, List<Standing> standings) {
    /** A peer that takes this many times as long as the fastest peer in the first round, and over a second, runs once. */
    static final int HOPELESS = 3;

    record Standing(Contender contender, List<Measurement> runs) {
        Measurement summary() {
            return Measurement.summarize(runs);
        }
    }

    static Race run(Lineup lineup, int rounds) throws IOException {
        System.err.println(lineup.work());
        Race race = new Race(
                lineup.work(),
                lineup.contenders().stream()
                        .map(contender -> new Standing(contender, new ArrayList<>()))
                        .toList());
        Map<String, Digest> digests = new LinkedHashMap<>();
        for (Standing standing : race.standings) {
            runOnce(standing, Optional.of(digests));
        }
        requireAgreement(digests, lineup.survivingRows());

        double limit = race.fastestPeer()
                .map(peer -> Math.max(1, peer.summary().seconds() * HOPELESS))
                .orElse(0.0);
        List<Standing> remaining = race.standings.stream()
                .filter(standing -> standing.contender.role() != Role.PEER
                        || standing.summary().seconds() < limit)
                .toList();
        for (int round = 1; round < rounds; round++) {
            for (Standing standing : remaining) {
                runOnce(standing, Optional.empty());
            }
        }
        return race;
    }

    /**
     * A virtual machine may hand its free memory back to its host within seconds, and the next process to touch it then pays
     * for every page. Here each timed run follows one of the same program, and so finds that memory as it finds its input: at hand.
     */
    static Race runBackToBack(Lineup lineup, int rounds) throws IOException {
        Race race = run(lineup, 1);
        for (Standing standing : race.standings) {
            runOnce(standing, Optional.empty());
            standing.runs.clear();
            for (int round = 0; round < rounds; round++) {
                runOnce(standing, Optional.empty());
            }
        }
        return race;
    }

    List<Standing> with(Role role) {
        return standings.stream()
                .filter(standing -> standing.contender.role() == role)
                .toList();
    }

    Optional<Standing> fastestPeer() {
        return with(Role.PEER).stream()
                .min(Comparator.comparingDouble(peer -> peer.summary().seconds()));
    }

    private static void runOnce(Standing standing, Optional<Map<String, Digest>> digests) throws IOException {
        Contender contender = standing.contender;
        contender.survivors().reset();
        try {
            Measurement measurement = Measurement.of(contender);
            standing.runs.add(measurement);
            System.err.println("  " + contender.name() + ": " + measurement);
            if (digests.isPresent() && contender.role() != Role.BASELINE) {
                digests.get().put(contender.name(), contender.survivors().digest());
            }
        } finally {
            // Deleted at once, most of an output never has to reach the disk.
            contender.survivors().reset();
        }
    }

    static void requireAgreement(Map<String, Digest> digests, OptionalLong survivingRows) {
        if (Set.copyOf(digests.values()).size() > 1) {
            throw new BenchmarkException("The survivors disagree: " + digests);
        }
        if (survivingRows.isPresent()
                && digests.values().stream().anyMatch(digest -> digest.rows() != survivingRows.getAsLong())) {
            throw new BenchmarkException(survivingRows.getAsLong() + " rows should have survived: " + digests);
        }
    }
}
