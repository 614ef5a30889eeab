package dev.keepone.benchmark;

import dev.keepone.benchmark.Case.Lineup;
import dev.keepone.benchmark.Contender.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** Reading DataStage exports, and running their stages. No other tool does either, so there are only baselines. */
final class DataStageSuite {
    private static final long EXPORT_BYTES = 100_000_000;

    private DataStageSuite() {}

    static List<Case> cases() {
        return List.of(
                new Case("datastage-inspect", DataStageSuite::inspect), new Case("datastage-run", DataStageSuite::run));
    }

    private static Lineup run(Workbench workbench) throws IOException {
        Orders orders = new Orders(Shape.PLAIN, workbench.scaled(1_000_000), 21);
        Path input = OrdersFile.in(workbench.data(), orders);
        Path output = workbench.scratch().resolve("survivors.csv");
        Path job = Files.writeString(
                workbench.scratch().resolve("job.osh"),
                "tsort -key order_id -key updated_at -desc < In.v | remdup -key order_id | modify 'amount:decimal[10,1]=amount'");
        List<String> staged = List.of("run", input.toString(), "--rule", job.toString(), "-o", output.toString());
        List<String> typed =
                List.of("run", input.toString(), "-k", "order_id", "--max", "updated_at", "-o", output.toString());
        Survivors survivors = new Survivors.TextFile(output);
        return new Lineup(
                String.format(Locale.ROOT, "Sort, remdup and Modify on %,d rows of CSV", orders.rows()),
                List.of(
                        new Contender(
                                Tool.KEEPONE.title,
                                Role.KEEPONE,
                                workbench.command(Tool.KEEPONE, staged),
                                input,
                                survivors),
                        new Contender(
                                "the typed rule, unsorted and unconverted",
                                Role.BASELINE,
                                workbench.command(Tool.KEEPONE, typed),
                                input,
                                survivors)),
                OptionalLong.of(orders.distinctKeys()));
    }

    private static Lineup inspect(Workbench workbench) throws IOException {
        long bytes = workbench.scaled(EXPORT_BYTES);
        Path export = DsxFile.in(workbench.data(), bytes);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> readLines = List.of(
                java, "-cp", System.getProperty("java.class.path"), LineCount.class.getName(), export.toString());
        return new Lineup(
                "Inspect a DataStage export of " + bytes / 1_000_000 + " MB",
                List.of(
                        inspecting(workbench, Tool.KEEPONE.title, Role.KEEPONE, export),
                        new Contender(
                                "reading its lines in Java", Role.BASELINE, readLines, export, listing(workbench)),
                        inspecting(
                                workbench,
                                "one of half the size",
                                Role.BASELINE,
                                DsxFile.in(workbench.data(), bytes / 2)),
                        inspecting(
                                workbench,
                                "one of twice the size",
                                Role.BASELINE,
                                DsxFile.in(workbench.data(), bytes * 2))),
                OptionalLong.empty());
    }

    private static Contender inspecting(Workbench workbench, String name, Role role, Path export) throws IOException {
        Survivors.TextFile listing = listing(workbench);
        List<String> command = new ArrayList<>(
                List.of("sh", "-c", "exec \"$@\" > \"$0\"", listing.path().toString()));
        command.addAll(workbench.command(Tool.KEEPONE, List.of("inspect", export.toString())));
        return new Contender(name, role, command, export, listing);
    }

    private static Survivors.TextFile listing(Workbench workbench) {
        return new Survivors.TextFile(workbench.scratch().resolve("listing.txt"));
    }
}
