package dev.keepone.api;

import dev.keepone.conformance.Case;
import dev.keepone.conformance.Conformance;
import dev.keepone.conformance.Outcome;
import dev.keepone.conformance.Sample;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Column;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;

class ObjectConformanceTest extends Conformance {
    @Override
    protected boolean keepsInputOrder() {
        return true;
    }

    @Override
    protected int randomCases() {
        return 600;
    }

    @Override
    protected Optional<String> refusal(Case example) {
        return example.rule().projection().changesNothing()
                        && example.rule().rank().isEmpty()
                ? Optional.empty()
                : Optional.of("Objects come back as they are");
    }

    @Override
    protected Outcome apply(Sample sample, Rule rule) {
        ObjectJob<String[]> job = Dedup.of(rule).onObjects(String[].class);
        for (Column column : sample.schema().columns()) {
            int index = sample.schema().columns().indexOf(column);
            job = job.column(column.name(), row -> row[index].isEmpty() ? null : typed(column, row[index]));
        }
        ObjectJob.Result<String[]> result = job.run(sample.rows().stream().map(row -> row.toArray(String[]::new)));
        return new Outcome(sample.schema().names(), rows(result.kept()), rows(result.removed()), result.summary());
    }

    private static Object typed(Column column, String cell) {
        return switch (column.type().declared()) {
            case "integer" -> Long.valueOf(cell);
            case "decimal" -> new BigDecimal(cell);
            case "double" -> Double.valueOf(cell);
            case "timestamp" -> LocalDateTime.parse(cell.replace(' ', 'T'));
            default -> cell;
        };
    }

    private static List<List<String>> rows(List<String[]> objects) {
        return objects.stream().map(List::of).toList();
    }
}
