package dev.keepone.benchmark;

import com.sun.management.OperatingSystemMXBean;
import dev.keepone.benchmark.Contender.Role;
import dev.keepone.benchmark.Race.Standing;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The results as Markdown. */
final class Report {
    private Report() {}

    static String markdown(List<Race> races, int rounds, String order, List<String> versions) throws IOException {
        List<String> names = races.stream()
                .flatMap(race -> race.standings().stream())
                .map(Standing::contender)
                .filter(contender -> contender.role() != Role.BASELINE)
                .map(Contender::name)
                .distinct()
                .toList();
        List<String> header = new ArrayList<>(List.of("Work"));
        header.addAll(names);
        header.addAll(List.of("Fastest peer", "Ratio"));
        StringBuilder table = new StringBuilder(line(header)).append(line(Collections.nCopies(header.size(), "---")));
        for (Race race : races) {
            List<String> cells = new ArrayList<>(List.of(race.work()));
            names.forEach(name -> cells.add(figures(race, name, rounds)));
            cells.add(race.fastestPeer().map(peer -> peer.contender().name()).orElse(""));
            cells.add(ratios(race));
            table.append(line(cells));
        }
        return table + "\nMedian wall time and highest peak resident memory of each whole process. Runs: " + rounds
                + ", " + order + ".\nThe ratio is the fastest peer's time over keepone's.\n\nMachine: " + machine()
                + ".\nTools: " + String.join(", ", versions) + ", Java " + Runtime.version() + ".\n";
    }

    private static String figures(Race race, String name, int rounds) {
        return race.standings().stream()
                .filter(standing -> standing.contender().name().equals(name))
                .map(standing -> standing.summary() + (standing.runs().size() < rounds ? " (one run)" : ""))
                .collect(Collectors.joining());
    }

    private static String ratios(Race race) {
        List<String> ratios = new ArrayList<>();
        for (Standing keepone : race.with(Role.KEEPONE)) {
            race.fastestPeer().ifPresent(peer -> ratios.add(ratio(peer, keepone)));
            for (Standing baseline : race.with(Role.BASELINE)) {
                ratios.add(ratio(keepone, baseline) + " the time of "
                        + baseline.contender().name() + " (" + baseline.summary() + ")");
            }
        }
        return String.join("; ", ratios);
    }

    private static String ratio(Standing dividend, Standing divisor) {
        return String.format(
                Locale.ROOT,
                "%.2fx",
                dividend.summary().seconds() / divisor.summary().seconds());
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String machine() throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        String processor = Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(system.getArch());
        return String.format(
                Locale.ROOT,
                "%s, %d cores, %.0f GiB, %s %s",
                processor,
                system.getAvailableProcessors(),
                (double) system.getTotalMemorySize() / (1 << 30),
                system.getName(),
                system.getVersion());
    }
}
