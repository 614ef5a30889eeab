package dev.keepone.api;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.core.Findings;
import dev.keepone.core.NullKeys;
import dev.keepone.core.Profile;
import dev.keepone.files.engine.Listing;
import dev.keepone.jdbc.Database;
import dev.keepone.jdbc.Job;
import dev.keepone.jdbc.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text engine and the SQL take the same profile of the same rows. */
class ProfileAgreementTest {
    private static final List<String> VALUES = List.of("", "a", "A", "a ", " ", "é", "É", "x".repeat(300));
    private static final Listing PROFILED = new Listing(1, 5, true);

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"1, 4", "2, 6", "3, 130"})
    void onRandomRows(int seed, int width) throws Exception {
        Path csv = Files.writeString(directory.resolve("t.csv"), rows(new Random(seed), width));
        Path json = directory.resolve("t.jsonl");
        Path parquet = directory.resolve("t.parquet");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = connection.createStatement();
                Database database = Database.on(connection, Settings.DEFAULT)) {
            sql.execute("CREATE TABLE t AS FROM read_csv('" + csv + "', header = true, all_varchar = true)");
            sql.execute("COPY t TO '" + parquet + "'");
            sql.execute("COPY t TO '" + json + "' (FORMAT json)");
            for (Dedup dedup : List.of(
                    Dedup.byKey("c0"),
                    Dedup.byKey("c0", "c1", "c2").ignoreCase(),
                    Dedup.byKey("c1", "c0").trim(),
                    Dedup.byKey("c0", "c1").nullKeys(NullKeys.EQUAL))) {
                Profile ofText = profile(dedup, csv);
                assertThat(ofText.disagreements()).hasSize(width).anyMatch(keys -> keys > 0);
                assertThat(profile(dedup, json)).isEqualTo(ofText);
                assertThat(profile(dedup, parquet)).isEqualTo(ofText);
                assertThat(database.profile(Job.of("t", dedup.rule()), 1, 1).profile())
                        .hasValue(ofText);
            }
        }
    }

    @Test
    void parquetTellsNullFromEmptyAndComparesNestedValues() throws Exception {
        Path parquet = directory.resolve("t.parquet");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = connection.createStatement()) {
            sql.execute(
                    "COPY (FROM (VALUES (1, '', [1, NULL], 'nan'::DOUBLE, MAP {1: 2}), (1, NULL, [1, NULL], 'nan'::DOUBLE, MAP {1: 3})))"
                            + " TO '" + parquet + "'");
        }
        Findings found = Dedup.byKey("col0").onFiles(parquet).find(PROFILED).findings();
        assertThat(found.profile().orElseThrow().disagreements()).containsExactly(0L, 1L, 0L, 0L, 1L);
        assertThat(found.largest().get(0).rows()).map(Findings.Row::nulls).containsExactly(Set.of(), Set.of(1));
        assertThat(found.largest().get(0).rows().get(0).cells()).startsWith("1", "");
    }

    private static Profile profile(Dedup dedup, Path file) {
        FileJob job = dedup.onFiles(file);
        // Some keys are only a space.
        return (file.toString().endsWith(".csv") ? job.nullValues("") : job)
                .find(PROFILED)
                .findings()
                .profile()
                .orElseThrow();
    }

    /** Columns after the third seldom vary, so that some keys agree in them. */
    private static String rows(Random random, int width) {
        StringBuilder text = new StringBuilder(
                IntStream.range(0, width).mapToObj(column -> "c" + column).collect(joining(",", "", "\n")));
        for (int row = 0; row < 200; row++) {
            text.append(IntStream.range(0, width)
                    .mapToObj(column ->
                            column < 3 || random.nextInt(12) == 0 ? VALUES.get(random.nextInt(VALUES.size())) : "usual")
                    .collect(joining(",", "", "\n")));
        }
        return text.toString();
    }
}
