package dev.keepone.spark;

import static dev.keepone.core.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/**
 * The columns that folders named {@code name=value} stand for. Spark's own discovery needs one base folder, and puts a
 * folder's text in place of a column that the files store.
 */
final class FolderColumns {
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

    /** A whole number that reads back as it is written, unlike {@code 01}. */
    private static final Pattern NUMBER_OR_NULL = Pattern.compile(NULL_VALUE + "|0|-?[1-9][0-9]{0,17}");

    private FolderColumns() {}

    /** Takes the rows as the files store them. */
    static Dataset<Row> addTo(Dataset<Row> stored, List<InputFile> files) {
        Map<String, Map<String, String>> columns = valuesByPath(files);
        List.of(stored.columns()).forEach(columns::remove);
        Dataset<Row> rows = stored;
        for (Map.Entry<String, Map<String, String>> column : columns.entrySet()) {
            for (String other : rows.columns()) {
                if (other.equalsIgnoreCase(column.getKey())) {
                    throw new KeeponeException(
                            "The folders' column " + quote(column.getKey()) + " and the column " + quote(other)
                                    + " differ only in case, so Spark cannot tell them apart. Rename the folders.");
                }
            }
            Column text = functions.nullif(
                    PerFile.column(rows, column.getValue(), DataTypes.StringType), functions.lit(NULL_VALUE));
            // As text, day=9 would be later than day=10.
            boolean isNumber = column.getValue().values().stream().allMatch(NUMBER_OR_NULL.asMatchPredicate());
            rows = rows.select(
                    functions.col("*"), (isNumber ? text.cast(DataTypes.LongType) : text).as(column.getKey()));
        }
        return rows;
    }

    /** A folder counts if it is below one that the user named, or if the files differ in it. */
    private static Map<String, Map<String, String>> valuesByPath(List<InputFile> files) {
        Map<String, Map<String, String>> columns = new LinkedHashMap<>();
        Set<String> belowNamed = new HashSet<>();
        for (InputFile file : files) {
            String[] steps = new Path(file.path()).toUri().getPath().split("/", -1);
            int named = new Path(file.root()).depth();
            for (int depth = 1; depth < steps.length - 1; depth++) {
                String[] sides = steps[depth].split("=", 2);
                if (sides.length == 2 && !sides[0].isEmpty()) {
                    String name = decoded(sides[0]);
                    columns.computeIfAbsent(name, unused -> new HashMap<>()).put(file.path(), decoded(sides[1]));
                    if (depth > named) {
                        belowNamed.add(name);
                    }
                }
            }
        }
        columns.values().forEach(values -> files.forEach(file -> values.putIfAbsent(file.path(), NULL_VALUE)));
        columns.entrySet()
                .removeIf(column -> !belowNamed.contains(column.getKey())
                        && Set.copyOf(column.getValue().values()).size() == 1);
        return columns;
    }

    private static String decoded(String text) {
        return URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}
