package dev.keepone.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.conformance.servers.Server;
import dev.keepone.core.Keep;
import dev.keepone.core.Ties;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class ModifyTest {
    abstract static class Renaming extends Fixture {
        static final Job JOB = Job.of("sales", rule("k", "n desc").build());

        final List<String> written = new ArrayList<>();

        @BeforeEach
        void createSales() {
            box.execute(
                    "CREATE TABLE sales (k INT, n INT, v VARCHAR(20))",
                    "INSERT INTO sales VALUES (1, 1, 'loser'), (1, 2, '2.59'), (2, 300, '007'), (3, 1, NULL)");
        }

        final List<String> export(String specification) {
            written.clear();
            return database.export(
                            JOB, Modify.parse(specification), sink(cells -> written.add(String.join("|", cells))))
                    .notes();
        }

        final List<String> copy(Job job, String specification) {
            return database.copy(job, Modify.parse(specification), TableName.parse("clean"))
                    .notes();
        }

        final void assertStops(String specification, String... message) {
            assertFails(() -> export(specification), message);
            assertFails(() -> copy(JOB, specification), message);
            assertFails(() -> database.check(Job.of("clean", JOB.rule()), 1), "no table");
            assertThat(box.sideTables()).isEmpty();
        }

        @Test
        void keepsDropsAndRenames() {
            assertThat(export("KEEP v; id = k")).isEmpty();
            assertThat(written).containsExactlyInAnyOrder("2.59|1", "007|2", "null|3");
            copy(JOB.enforcing(), "DROP n; k = v; v = K");
            assertThat(box.rows("SELECT v, k FROM clean")).containsExactly("1|2.59", "2|007", "3|");
            assertThat(box.rows("SELECT COUNT(*) FROM sales")).containsExactly("4");
        }

        @Test
        void refusesWhatItCannotName() {
            assertStops("a = missing", "--modify: ", "missing");
            assertFails(() -> copy(JOB.enforcing(), "DROP k"), "--enforce needs");
        }
    }

    abstract static class Converting extends Renaming {
        @Test
        void aConversionDoesNotChangeWhoWinsAmongNulls() {
            box.execute(
                    "CREATE TABLE t (id INT PRIMARY KEY, k INT, n INT)",
                    "INSERT INTO t VALUES (1, 1, NULL), (2, 1, NULL)");
            copy(
                    Job.of(
                            "t",
                            rule("k", "n")
                                    .keep(Keep.LAST)
                                    .ties(Ties.FIRST_WHEN_NULL)
                                    .build()),
                    "KEEP id; k:int64 = k");
            assertThat(box.rows("SELECT id FROM clean")).containsExactly("1");
        }

        @Test
        void convertsOnlyTheSurvivors() {
            assertThat(export("KEEP k; d:decimal[3,1] = v")).isEmpty();
            assertThat(written).containsExactlyInAnyOrder("1|2.5", "2|7.0", "3|null");
            assertThat(copy(JOB, "d:decimal[3,1] = v")).isEmpty();
            assertThat(box.rows("SELECT k, d * 2 FROM clean")).containsExactly("1|5.0", "2|14.0", "3|");
        }

        @Test
        void countsWhatItChanges() {
            String specification = "n:nullable int8 = n; v:string[max=3] = v";
            List<String> notes = List.of(
                    "modify: 1 value was made null, since \"n\" is a nullable int8 that cannot hold it.",
                    "modify: 1 value was cut to the 3 characters of \"v\".");
            assertThat(export(specification)).isEqualTo(notes);
            assertThat(written).containsExactlyInAnyOrder("1|2|2.5", "2|null|007", "3|1|null");
            assertThat(copy(JOB, specification)).isEqualTo(notes);
            assertThat(box.rows("SELECT * FROM clean")).containsExactly("1|2|2.5", "2||007", "3|1|");
        }

        @Test
        void stopsAtABadValue() {
            assertStops("n:int8 = n", "a value of \"n\" cannot become the int8 \"n\": 300. Correct the value");
            assertStops("v:not_nullable string = v", "\"v\" is not nullable, but gets a null. Give it a value");
        }

        @Test
        void stopsAtAnInfiniteDate() {
            box.execute("ALTER TABLE sales ADD d DATE", "UPDATE sales SET d = '2024-01-31'");
            export("KEEP k; m = month_from_date(d)");
            assertThat(written).containsExactlyInAnyOrder("1|1", "2|1", "3|1");
            box.execute("UPDATE sales SET d = 'infinity' WHERE k = 2");
            box.execute("ALTER TABLE sales ADD ts TIMESTAMP", "UPDATE sales SET ts = d");
            for (String conversion : List.of(
                    "x = year_from_date(d)",
                    "x = month_from_date(d)",
                    "x = month_day_from_date(d)",
                    "x = year_day_from_date(d)",
                    "x = year_week_from_date(d)",
                    "x = weekday_from_date(d)",
                    "x = julian_day_from_date(d)",
                    "x = days_since_from_date[2000-01-01](d)",
                    "x = string_from_date(d)",
                    "x = string_from_date[%dd %mmm %yy](d)",
                    "x:string[max=4] = d",
                    "x = timestamp_from_date[12:00:00](d)",
                    "x = date_from_timestamp(ts)",
                    "x = time_from_timestamp(ts)",
                    "x = string_from_timestamp(ts)")) {
                assertStops(conversion, "cannot become", "infinity");
            }
            assertThat(export("KEEP k; x:nullable int8 = month_from_date(d)"))
                    .singleElement()
                    .asString()
                    .contains("1 value was made null");
            assertThat(written).containsExactlyInAnyOrder("1|1", "2|null", "3|1");
            export("KEEP k; x = d; y = notnull(d)");
            assertThat(written).contains("2|infinity|1");
        }

        @Test
        void aConvertedKeyMayRepeat() {
            assertFails(() -> copy(JOB.enforcing(), "k = notnull(k)"), "--enforce needs");
            copy(JOB, "k = notnull(k)");
            assertThat(box.rows("SELECT k FROM clean")).containsExactly("1", "1", "1");
        }
    }

    abstract static class Refusing extends Renaming {
        @Test
        void refusesToConvert() {
            assertStops("v:nullable int32 = v", "cannot make \"v\"", "only keeps, drops and renames");
        }
    }

    @Nested
    class OnPostgres extends Converting {
        @Override
        Dialect dialect() {
            return Dialect.POSTGRES;
        }

        @Test
        void refusesNamesThatDifferOnlyInCase() {
            box.execute("ALTER TABLE sales ADD \"V\" INT");
            assertStops("DROP v", "cannot tell \"V\" from another column");
        }
    }

    @Nested
    class OnDuckDb extends Converting {
        @Override
        Dialect dialect() {
            return Dialect.DUCKDB;
        }
    }

    @Nested
    class OnSqlite extends Refusing {
        @Override
        Dialect dialect() {
            return Dialect.SQLITE;
        }
    }

    @Nested
    class OnMySql extends Refusing {
        @Override
        Dialect dialect() {
            return Server.MYSQL_FAMILY;
        }
    }
}
