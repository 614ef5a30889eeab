package dev.keepone.parquet;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.parquet.pages.Footer;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.Set;

/** DuckDB has met a timestamp that Parquet holds and it does not. */
final class DistantTime extends KeeponeException {
    private static final long serialVersionUID = 1;
    private static final String PROBLEM =
            " is over 290,000 years from today, which is beyond DuckDB, and this run needs"
                    + " that. If it stands for no value or is in the wrong unit, correct it. Or else --drop its column.";

    DistantTime(SQLException cause) {
        super("A timestamp" + PROBLEM, cause);
    }

    static boolean isReportedBy(String reason) {
        return reason.contains("Could not convert Timestamp(MS)") || reason.contains("Date out of range in timestamp");
    }

    /** The same with the columns that it may be in, since DuckDB does not say where it was. */
    KeeponeException in(Dataset dataset) {
        Set<String> names = new LinkedHashSet<>();
        for (Dataset.Span span : dataset.spans()) {
            for (Footer.Field field : dataset.files().get(span.from()).fields()) {
                if (field.elements().stream().anyMatch(ValueText::isTimestamp)) {
                    names.add(Wording.quote(field.name()));
                }
            }
        }
        return new KeeponeException(
                "In " + dataset.columns().source() + (dataset.files().size() > 1 ? " or a file beside it" : "")
                        + ", a timestamp in the column " + String.join(" or ", names) + PROBLEM,
                this);
    }
}
