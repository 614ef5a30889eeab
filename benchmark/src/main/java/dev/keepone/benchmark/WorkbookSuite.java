package dev.keepone.benchmark;

import dev.keepone.benchmark.Case.Lineup;
import dev.keepone.benchmark.Contender.Role;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** The cases on .xlsx: the latest row per key, to CSV. The sheet has numbers, dates and shared strings. */
final class WorkbookSuite {
    private static final LocalDateTime EPOCH = LocalDateTime.of(1899, 12, 30, 0, 0);
    private static final int ROWS_HELD = 10_000;

    // Polars reads through the fastexcel package, which wraps calamine. keepone writes a midnight as a bare date.
    private static final String POLARS = """
            rows = pl.read_excel(sys.argv[1]).sort('updated_at', descending=True).unique('order_id', keep='first')
            time = pl.col('updated_at').dt.round('1s').dt.strftime('%Y-%m-%d %H:%M:%S').str.strip_suffix(' 00:00:00')
            rows.with_columns(time).write_csv(sys.argv[2])
            """;

    private WorkbookSuite() {}

    static List<Case> cases() {
        return List.of(scaled("xlsx", 500_000), scaled("xlsx-small", 5_000));
    }

    private static Case scaled(String name, long rows) {
        return new Case(name, workbench -> lineup(workbench, new Orders(Shape.PLAIN, workbench.scaled(rows), 21)));
    }

    private static Lineup lineup(Workbench workbench, Orders orders) throws IOException {
        TextJob job = new TextJob(TextJob.Rule.LATEST, orders, input(workbench, orders));
        Path output = workbench.scratch().resolve("survivors.csv");
        Survivors survivors = new Survivors.TextFile(output);
        List<Contender> contenders = new ArrayList<>();
        if (workbench.uses(Tool.KEEPONE)) {
            List<String> command = workbench.command(Tool.KEEPONE, TextQueries.keepone(job, output));
            contenders.add(new Contender(Tool.KEEPONE.title, Role.KEEPONE, command, job.input(), survivors));
        }
        if (workbench.uses(Tool.POLARS)) {
            List<String> command = workbench.command(Tool.POLARS, TextQueries.python(POLARS, job, output));
            contenders.add(new Contender(Tool.POLARS.title, Role.PEER, command, job.input(), survivors));
        }
        if (workbench.uses(Tool.QSV)) {
            List<String> command =
                    workbench.command(Tool.QSV, List.of("excel", job.input().toString(), "-o", output.toString()));
            contenders.add(new Contender("a plain conversion by qsv", Role.BASELINE, command, job.input(), survivors));
        }
        return TextSuite.lineup("Workbook", job, contenders);
    }

    private static Path input(Workbench workbench, Orders orders) throws IOException {
        Path file = workbench.data().resolve(OrdersFile.name(orders).replace(".csv", ".xlsx"));
        if (!Files.exists(file)) {
            Path partial = workbench.scratch().resolve("partial.xlsx");
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial));
                    Workbook workbook = new Workbook(out, "keepone", "1.0")) {
                fill(workbook.newWorksheet("Orders"), orders);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }

    private static void fill(Worksheet sheet, Orders orders) throws IOException {
        List<String> columns = orders.columns();
        for (int column = 0; column < columns.size(); column++) {
            sheet.value(0, column, columns.get(column));
        }
        for (int row = 1; row <= orders.rows(); row++) {
            List<String> cells = orders.row(row - 1L);
            for (int column = 0; column < columns.size(); column++) {
                String cell = cells.get(column);
                switch (columns.get(column)) {
                    case Orders.KEY -> sheet.value(row, column, Long.valueOf(cell));
                    case "amount" -> sheet.value(row, column, Double.valueOf(cell));
                    case Orders.TIME -> {
                        long seconds = Duration.between(EPOCH, LocalDateTime.parse(cell))
                                .toSeconds();
                        sheet.value(row, column, seconds / 86_400.0);
                        sheet.style(row, column).format("yyyy-mm-dd hh:mm:ss").set();
                    }
                    default -> sheet.value(row, column, cell);
                }
            }
            if (row % ROWS_HELD == 0) {
                sheet.flush();
            }
        }
    }
}
