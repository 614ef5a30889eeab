package dev.keepone.formats.datastage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.flow.FlowSql;
import dev.keepone.core.flow.Inlet;
import dev.keepone.core.flow.Outlet;
import dev.keepone.core.flow.Plan;
import dev.keepone.core.sql.Dialect;
import dev.keepone.formats.Imported;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged exports give a flow, a stage's reason, or an error with a line; and never anything else. */
class FuzzTest extends Exports {
    private static final int ROUNDS = Integer.getInteger("keepone.fuzz.rounds", 1500);
    private static final List<String> PIECES = List.of(
            "'",
            "\"",
            "\\",
            "\\(",
            ";",
            "[",
            "]",
            "(",
            ")",
            "{",
            "}",
            "|",
            "<",
            ">",
            "\n",
            " ",
            "#",
            "[&",
            "=+=+=+=",
            "%",
            "-key ",
            "99999999999",
            "\0",
            "END DSRECORD\n",
            ",",
            "=",
            ":",
            ".",
            "keep ",
            "0> ");
    private static final String SCRIPT = stage(
                    "In",
                    "import",
                    "-schema record {delim=',', quote=double} (a:nullable string[max=9] {null_field=''}; b:decimal[6,2]; c:subrec (d:date;); e:int32)\n-file '/"
                            + SECRET + "'",
                    "0> [] 'In:a.v'")
            + stage(
                    "M",
                    "modify '",
                    "x:date=date_from_string[%dd/%mmm/%yyyy](a);\ny:decimal[4,1]=decimal_from_decimal[ceil](b); z=handle_null(a,'?'); l=lookup_string_from_int16[{default_string='x'}('a'=1)](e); s=substring[0,2](a); DROP c.d\n'",
                    "0< [] 'In:a.v'\n0> [] 'M:b.v'")
            + stage(
                    "S",
                    "tsort",
                    "-key z -ci -key x -desc -nulls last -stable -flagKey",
                    "0< [] 'M:b.v'\n0> [] 'S:c.v'\n1> [modify (keep z,y;)] 'S:d.v'")
            + stage(
                    "R",
                    "remdup",
                    "-keep last -key z -ci",
                    "0< [] 'S:c.v'\n0> [modify (y:nullable decimal[5,1]=y; keep z;)] 'R:e.v'")
            + stage("F", "funnel", "", "0< 'R:e.v'\n1< 'S:d.v'\n0> 'F:f.v'")
            + stage("G", "group", "-key z -reduce y -sum t -decimal 8,2 -countField n", "0< 'F:f.v'\n0> 'G:g.v'")
            + stage("Out", "export", "-schema record {delim='|'} (z:string; n:int16)", "0< 'G:g.v'");

    @ParameterizedTest
    @ValueSource(strings = {"script", "export", "design", "xml", "archive"})
    @Timeout(600)
    void mutations(String kind) throws IOException {
        byte[] original = switch (kind) {
            case "script" -> SCRIPT.getBytes(UTF_8);
            case "export" ->
                export(job(
                                "Load",
                                parameter("P", "1", SECRET) + script("OrchestrateCode", compiled("ID")),
                                design("ID")))
                        .getBytes(UTF_8);
            case "design" ->
                export(job("Load", parameter("K", "0", "ID"), design("#K#"))).getBytes(UTF_8);
            case "xml" -> ARCHIVED_DESIGN.getBytes(UTF_8);
            default -> archive(Map.of("Load.pjb", ARCHIVED_DESIGN));
        };
        Path file = directory.resolve("fuzzed.isx");
        assertThat(use(Files.write(file, original))).isPositive();
        int failures = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            Files.write(file, mutated(original, new Random(seed * 7919L + kind.length())));
            try {
                use(file);
            } catch (KeeponeException e) {
                failures++;
                assertThat(e.getMessage()).as("seed %d", seed).containsPattern("line \\d+|several jobs");
            } catch (RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
        assertThat(failures).isBetween(1, ROUNDS - 1);
    }

    /** Returns the number of queries written. */
    private static int use(Path file) {
        Imported.OfFlow imported = load(file, Map.of());
        Plan plan = Plan.of(imported.flow(), Plan.Settings.NONE);
        int queries = 0;
        for (Outlet outlet : plan.outlets()) {
            outlet.asRule();
            try {
                FlowSql.query(
                        plan,
                        outlet,
                        new FlowSql.Options(Dialect.POSTGRES, Inlet::table, false, FlowSql.Ordering.FULL));
                queries += outlet.inlets().stream().noneMatch(Inlet::isRefused) ? 1 : 0;
            } catch (KeeponeException e) {
                assertThat(e.getMessage()).containsAnyOf("The stage", "--schema", "SQL");
            }
        }
        return queries;
    }

    private static byte[] mutated(byte[] original, Random random) {
        StringBuilder text = new StringBuilder(new String(original, StandardCharsets.ISO_8859_1));
        for (int edits = 1 + random.nextInt(3); edits > 0 && text.length() > 1; edits--) {
            int at = random.nextInt(text.length());
            int end = Math.min(text.length(), at + 1 + random.nextInt(random.nextBoolean() ? 3 : 40));
            switch (random.nextInt(9)) {
                case 0, 1 -> text.delete(at, end);
                case 2, 3 -> text.insert(random.nextInt(text.length()), text.substring(at, end));
                case 4 -> text.setCharAt(at, (char) random.nextInt(256));
                case 5 -> text.setLength(random.nextInt(8) == 0 ? at : text.length());
                default -> text.insert(at, PIECES.get(random.nextInt(PIECES.size())));
            }
        }
        return text.toString().getBytes(StandardCharsets.ISO_8859_1);
    }
}
