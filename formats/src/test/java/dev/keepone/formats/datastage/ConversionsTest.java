package dev.keepone.formats.datastage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.flow.Flow;
import dev.keepone.core.flow.FlowSql;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.flow.Outlet;
import dev.keepone.core.flow.Plan;
import dev.keepone.core.sql.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The values that each conversion gives, on DuckDB and on PostgreSQL. */
class ConversionsTest {
    /** The source's type, the assignment, and then values as input>result. A result of ! stops the query. */
    private static final String CASES = """
            string ~ :decimal[6,2]=decimal_from_string(a) ~ 2.999>2.99 ~ -2.999>-2.99 ~  +007.5 >7.50 ~ .5>0.50 ~ 5.>5.00 ~ null>null ~ 2.9999999999999999999999999999999999999999>2.99 ~ 10000>! ~ x>! ~ 1e2>! ~ >!
            string ~ :nullable decimal[4,2]=decimal_from_ustring[round_inf](a) ~ 2.995>3.00 ~ -2.995>-3.00 ~ 2.9949>2.99 ~ 99.995>null ~ x>null
            string ~ :decimal[4,1]=decimal_from_string[ceil](a) ~ 2.1000001>2.2 ~ -2.19>-2.1 ~ 2.1>2.1
            string ~ :decimal[4,1]=decimal_from_string[floor](a) ~ 2.19>2.1 ~ -2.1000001>-2.2
            string ~ =decimal_from_string(a) ~ 0.12345678906>0.1234567890
            string ~ :decimal[2,2]=a ~ 0.999>0.99 ~ 1>!
            string ~ :int16=a ~ 12>12 ~ -12.9>-12 ~ 32767>32767 ~ 32768>! ~ 1 2>!
            string ~ :nullable uint8=a ~ 255>255 ~ 256>null ~ -1>null
            string ~ :int64=a ~ 9223372036854775807>9223372036854775807 ~ 9223372036854775808>!
            string ~ :uint64=a ~ 18446744073709551615>18446744073709551615
            string ~ :nullable dfloat=a ~ 1.5e3>1500 ~ -.25>-0.25 ~ NaN>null
            string ~ :string[max=3]=a ~ abcdef>abc ~ äöüß>äöü ~ a>a
            string ~ :not_nullable string=a ~ x>x ~ null>!
            decimal[8,3] ~ :decimal[5,1]=decimal_from_decimal(a) ~ 12.399>12.3 ~ -12.399>-12.3 ~ 10000>!
            decimal[8,3] ~ :decimal[9,1]=decimal_from_decimal[round_inf](a) ~ 12.35>12.4 ~ -12.35>-12.4 ~ 12.25>12.3
            decimal[8,3] ~ =int32_from_decimal(a) ~ 2.999>2 ~ -2.999>-2
            decimal[8,3] ~ =int32_from_decimal[ceil, fix_zero](a) ~ 2.001>3 ~ -2.999>-2
            decimal[8,3] ~ =int64_from_decimal[floor](a) ~ 2.999>2 ~ -2.001>-3
            decimal[8,3] ~ =dfloat_from_decimal[fix_zero](a) ~ 2.125>2.125
            decimal[8,4] ~ =mantissa_from_decimal(a) ~ 243.7675>7675 ~ -1.5>5000
            decimal[6,2] ~ =string_from_decimal(a) ~ 2.5> 0002.50 ~ -0.05>-0000.05 ~ 0> 0000.00 ~ null>null
            decimal[3] ~ :string=a ~ 20> 020. ~ 0> 000.
            decimal[2,2] ~ =ustring_from_decimal(a) ~ 0.5> .50
            decimal[6,2] ~ =string_from_decimal[fix_zero][suppress_zero](a) ~ 2.5>2.5 ~ -0.05>-0.05 ~ 0>0 ~ 100>100 ~ -10>-10
            decimal[6,2] ~ =STRING(a, 4) ~ 123.45>123. ~ 1.5>1.50
            int32 ~ =STRING(a, 10) ~ -12>-12 ~ null>null
            int32 ~ :int8=a ~ 127>127 ~ 128>!
            int32 ~ :decimal[4,2]=a ~ 99>99.00 ~ 100>!
            int32 ~ :string[max=9]=a ~ 7>7
            int64 ~ :decimal[8,2]=scaled_decimal_from_int64[no_warn](a) ~ 12345>123.45 ~ -5>-0.05 ~ 100000000>!
            dfloat ~ :decimal[6,2]=decimal_from_dfloat(a) ~ 0.29>0.29 ~ 2.999>2.99 ~ -2.999>-2.99 ~ 1e-9>0.00 ~ 1e9>! ~ NaN>!
            dfloat ~ :decimal[30,5]=decimal_from_dfloat[round_inf](a) ~ 1.000005>1.00001 ~ 1e20>100000000000000000000.00000
            dfloat ~ :int32=a ~ 2.9>2 ~ -2.9>-2 ~ 3e9>!
            dfloat ~ :sfloat=a ~ 1.5>1.5 ~ 1e300>!
            dfloat ~ :string=a ~ 3>3 ~ 0.25>0.25
            string ~ =string_trim(a) ~  x > x\s
            string ~ =string_trim[" ", end, begin](a) ~  x  > x
            string ~ =string_trim['0',begin](a) ~ 0070>70
            string ~ =substring[1,3](a) ~ abcdef>bcd ~ a>
            string ~ =u_substring(a,0,2) ~ äöü>äö
            string ~ =string_length(a) ~ äb >3 ~ null>null
            string ~ =uppercase_string(a) ~ aB>AB
            string ~ =lowercase_ustring(a) ~ aB>ab
            string ~ =ustring_from_string(a) ~ ä>ä
            string ~ =string_from_ustring(a) ~ ä>ä
            raw ~ =raw_length(a) ~ abc>3
            int16 ~ =lookup_string_from_int16[( "1"=0;"a;'b"=1)](a) ~ 0>1 ~ 1>a;'b ~ 2> ~ null>null
            int16 ~ =lookup_ustring_from_int16[{default_string='?'}('x'=0;)](a) ~ 5>?
            string ~ =lookup_int16_from_string[{default_value=9}('f'=1;'m'=2)](a) ~ M>2 ~ x>9 ~ null>null
            string ~ =lookup_int16_from_ustring[{case_sensitive}('f'=1)](a) ~ f>1 ~ F>0
            string ~ :string[5]=handle_null(a,'99999') ~ null>99999 ~ 1>1
            string ~ :int32=handle_null(a, -1) ~ null>-1 ~ 4>4 ~ x>!
            date ~ =handle_null(a,"1900-01-01") ~ null>1900-01-01
            int32 ~ =make_null(a, 0) ~ 0>null ~ 1>1
            string ~ :int32=make_null(a,'n/a') ~ n/a>null ~ 3>3 ~ x>!
            string ~ =null(a) ~ null>1 ~ >0
            string ~ =notnull(a) ~ null>0 ~ >1
            string ~ =date_from_string(a) ~ 2024-02-29>2024-02-29 ~ 2023-02-29>! ~ 2024-13-01>! ~ 2024-01-00>! ~ 0000-01-01>! ~ 2024-1-1>! ~ null>null
            string ~ :nullable date=date_from_ustring [%dd/%mm/%yyyy] (a) ~ 31/01/2024>2024-01-31 ~ 31/04/2024>null ~ >null
            string ~ =date_from_string[%m/%d/%yy](a) ~ 1/5/24>1924-01-05 ~ 12/25/99>1999-12-25
            string ~ =date_from_string[%dd-%mmm-%1950yy](a) ~ 05-MAR-49>2049-03-05 ~ 05-Mar-50>1950-03-05 ~ 05-Xyz-50>!
            string ~ =date_from_string["%eeee, %mmmm %d, %yyyy"](a) ~ Friday, May 3, 2024>2024-05-03
            string ~ =date_from_string[%yyyy.%ddd](a) ~ 2024.366>2024-12-31 ~ 2023.366>! ~ 2024x001>!
            string ~ =time_from_string(a) ~ 23:59:58>23:59:58 ~ 24:00:00>! ~ 10:60:00>! ~ 10:00:60>!
            string ~ =time_from_string[%H.%nn %aa](a) ~ 12.05 am>00:05:00 ~ 1.05 PM>13:05:00
            string ~ =timestamp_from_string(a) ~ 2024-03-05 06:07:08>2024-03-05 06:07:08 ~ 2024-03-05 06:07:08.9>2024-03-05 06:07:08
            string ~ =timestamp_from_string[%yyyy%mm%dd%hh%nn%ss.6](a) ~ 20240305235959.999999>2024-03-05 23:59:59.999999
            string ~ =timestamp_from_ustring[%dd/%mm/%yyyy %hh:%nn:%ss,%SSS](a) ~ 05/03/2024 06:07:08,123>2024-03-05 06:07:08.123
            date ~ =string_from_date(a) ~ 0987-03-05>0987-03-05 ~ null>null
            date ~ =ustring_from_date[%yyyy%mm](a) ~ 2024-03-05>202403
            date ~ =string_from_date[%eee %eeee %e %E %d %mmm %mmmm %m %yy %ddd 5%%](a) ~ 2024-03-03>Sun Sunday 1 7 3 Mar March 3 24 063 5%
            time ~ =string_from_time(a) ~ 06:07:08.9>06:07:08
            time ~ =string_from_time[%HH:%nn:%ss.3 %aa](a) ~ 00:07:08.0509>12:07:08.050 AM ~ 13:00:00>01:00:00.000 PM
            timestamp ~ =string_from_timestamp[%mm %nn](a) ~ 2024-03-05 06:07:08>03 07
            timestamp ~ =ustring_from_timestamp(a) ~ 2024-03-05 06:07:08>2024-03-05 06:07:08
            timestamp ~ =date_from_timestamp(a) ~ 2024-03-05 23:59:59>2024-03-05
            timestamp ~ =time_from_timestamp(a) ~ 2024-03-05 23:59:59>23:59:59
            timestamp[microseconds] ~ :timestamp=a ~ 2024-03-05 23:59:59.9>2024-03-05 23:59:59
            date ~ =timestamp_from_date[12:30:00](a) ~ 2024-03-05>2024-03-05 12:30:00
            date ~ =timestamp_from_date(a) ~ 2024-03-05>2024-03-05 00:00:00
            time ~ =timestamp_from_time[2024-03-05](a) ~ 06:07:08>2024-03-05 06:07:08
            int32 ~ =date_from_days_since[2000-01-01](a) ~ 60>2000-03-01 ~ -1>1999-12-31 ~ 2000000000>!
            date ~ =days_since_from_date["2000-01-01"](a) ~ 2000-03-01>60 ~ 1999-12-31>-1
            int32 ~ =date_from_julian_day(a) ~ 2451545>2000-01-01
            date ~ =julian_day_from_date(a) ~ 2000-01-01>2451545
            date ~ =year_from_date(a) ~ 2024-03-05>2024
            date ~ =month_from_date(a) ~ 2024-03-05>3
            date ~ =month_day_from_date(a) ~ 2024-03-05>5
            date ~ =year_day_from_date(a) ~ 2024-12-31>366
            date ~ =year_week_from_date(a) ~ 2021-01-03>53 ~ 2021-01-04>1
            date ~ =weekday_from_date(a) ~ 2024-03-03>0 ~ 1969-12-31>3
            date ~ =weekday_from_date[Mon](a) ~ 2024-03-03>6
            time ~ =hours_from_time(a) ~ 06:07:08>6
            time ~ =minutes_from_time(a) ~ 06:07:08>7
            time[microseconds] ~ =seconds_from_time(a) ~ 06:07:08.5>8.5
            time[microseconds] ~ =microseconds_from_time(a) ~ 06:07:08.5>500000
            time ~ =midnight_seconds_from_time(a) ~ 23:00:01>82801
            """;

    @TestFactory
    Stream<DynamicTest> values() {
        return CASES.lines()
                .map(line -> List.of(line.split(" ~ ")))
                .flatMap(parts -> Engines.BOTH.stream()
                        .map(dialect ->
                                DynamicTest.dynamicTest(dialect + " " + parts.get(1), () -> check(dialect, parts))));
    }

    private static void check(Dialect dialect, List<String> parts) throws SQLException {
        for (String pair : parts.subList(2, parts.size())) {
            String[] sides = pair.split(">", -1);
            // A constant would let the engine work the value out, and fail, while it plans the query.
            String table =
                    "(SELECT * FROM " + Engines.table(dialect, Engines.fields("a:" + parts.get(0)), List.of(sides[0]))
                            + " OFFSET 0) AS stored";
            String query = query(dialect, parts.get(0), "b" + parts.get(1), table);
            if (sides[1].equals("!")) {
                assertThatThrownBy(() -> Engines.rows(dialect, query), "%s %s", parts.get(1), pair)
                        .hasMessageContaining("keepone: In the stage");
            } else {
                assertThat(Engines.rows(dialect, query))
                        .as("%s %s", parts.get(1), pair)
                        .containsExactly(sides[1]);
            }
        }
    }

    private static String query(Dialect dialect, String type, String specification, String table) {
        Plan plan = Plan.of(
                Flow.copying(), Plan.Settings.NONE.withColumns(Map.of(Flow.INPUT, Engines.fields("a:" + type))));
        Outlet outlet = plan.outlets().get(0).then(Modify.parse(specification));
        return FlowSql.query(plan, outlet, new FlowSql.Options(dialect, inlet -> table, false, FlowSql.Ordering.NONE))
                .toString();
    }

    @ParameterizedTest
    @EnumSource(Dialect.class)
    void everyDialectWritesAConversionOrSaysThatItCannot(Dialect dialect) {
        CASES.lines().map(line -> line.split(" ~ ")).forEach(parts -> {
            try {
                assertThat(query(dialect, parts[0], "b" + parts[1], "t"))
                        .startsWith("SELECT")
                        .endsWith("FROM t");
            } catch (KeeponeException e) {
                assertThat(e).hasMessageContaining("no exact equivalent in " + dialect.id());
            }
        });
    }

    @Test
    void bytesOfTextAreItsUtf8() throws SQLException {
        for (Dialect dialect : Engines.BOTH) {
            String bytes = query(
                    dialect,
                    "string",
                    "a=raw_from_string(a)",
                    Engines.table(dialect, Engines.fields("a:string"), List.of("ä")));
            assertThat(Engines.rows(dialect, query(dialect, "raw", "n=raw_length(a)", "(" + bytes + ") AS b")))
                    .containsExactly("2");
        }
    }

    @Test
    void standardSqlHasAPlainCastForString() {
        assertThat(query(Dialect.ANSI, "int32", "b = STRING(a, 10)", "t")).contains("CAST(a AS VARCHAR(10)) AS b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            b=sqrt(a)                      ~ There is no conversion "sqrt".
            b=upper(trim(a))               ~ since conversions do not nest
            b=a+1                          ~ expected ";" at "+1"
            b:money=a                      ~ There is no type "money".
            b:date=a                       ~ no default conversion from string to date
            b=time_from_string[%hh:%mm](a) ~ %mm is the month, and %nn the minutes
            b=date_from_string[%Y](a)      ~ unknown tag at "%Y"
            b=decimal_from_string[up](a)   ~ takes ceil, floor, round_inf, trunc_zero or fix_zero, not "up"
            b:int8=handle_null(a,300)      ~ "300" is no value of the type int8.
            b=mantissa_from_dfloat(a)      ~ not documented well enough
            KEEP a; DROP a                 ~ KEEP or DROP, not both
            DROP a                         ~ DROP leaves no column.
            b=a; b=a                       ~ assigned twice
            KEEP aa                        ~ Did you mean "a"?
            """)
    void aBadSpecificationIsExplained(String specification, String message) {
        assertThatThrownBy(() -> query(Dialect.DUCKDB, "string", specification, "t"))
                .isInstanceOf(KeeponeException.class)
                .hasMessageContaining(message);
    }
}
