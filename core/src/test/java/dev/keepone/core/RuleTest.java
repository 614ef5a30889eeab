package dev.keepone.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleTest {
    private static final Columns COLUMNS = new Columns("people.csv", List.of("id", "Email ", "name", "NAME"));

    @ParameterizedTest
    @CsvSource({
        "at, FIRST, LOWEST, false",
        "at, LAST, HIGHEST, false",
        "at DESC, FIRST, HIGHEST, false",
        "at desc, LAST, LOWEST, false",
        "at asc nulls first, FIRST, LOWEST, true",
        "at nulls first, LAST, HIGHEST, false",
        "at desc NULLS  LAST, FIRST, HIGHEST, false",
        "at desc nulls last, LAST, LOWEST, true"
    })
    void keepLastTakesTheOtherEndOfTheOrder(String term, Keep keep, Preference.Winner winner, boolean nullWins) {
        Rule rule = Rule.builder().order(RuleSyntax.order(term)).keep(keep).build();
        assertThat(rule.preferences()).containsExactly(new Preference("at", winner, nullWins));
    }

    @Test
    void keepLastLeavesMaxAlone() {
        Rule rule = Rule.builder()
                .order(List.of(OrderTerm.of("at", OrderTerm.Kind.MAX)))
                .keep(Keep.LAST)
                .build();
        assertThat(rule.preferences()).containsExactly(new Preference("at", Preference.Winner.HIGHEST, false));
    }

    @Test
    void namesMayHoldSpacesCommasQuotesAndKeywords() {
        assertThat(RuleSyntax.names("a, first name,\"x,\"\"y\"\"\",5\" disk,z"))
                .containsExactly("a", "first name", "x,\"y\"", "5\" disk", "z");
        assertThat(RuleSyntax.order("desc, \"a desc\", sold at desc"))
                .containsExactly(
                        OrderTerm.of("desc", OrderTerm.Kind.ASCENDING),
                        OrderTerm.of("a desc", OrderTerm.Kind.ASCENDING),
                        OrderTerm.of("sold at", OrderTerm.Kind.DESCENDING));
        assertThat(RuleSyntax.renames("a=b,\"c=d\"=\"e,f\""))
                .containsExactly(new Projection.Rename("a", "b"), new Projection.Rename("c=d", "e,f"));
    }

    @Test
    void badSyntaxIsExplained() {
        assertThatThrownBy(() -> RuleSyntax.names("a,,b")).hasMessage("A column name is missing in \"a,,b\".");
        assertThatThrownBy(() -> RuleSyntax.order("\"a desc"))
                .hasMessage("Cannot read the quoted name in \"a desc. Close the quote where the name ends, and"
                        + " double any quote inside it.");
        assertThatThrownBy(() -> RuleSyntax.renames("a")).hasMessage("A rename is written new=old, not \"a\".");
    }

    @Test
    void aNameMatchesExactlyElseIgnoringCaseAndOuterSpaces() {
        assertThat(COLUMNS.indexOf("email")).isEqualTo(1);
        assertThat(COLUMNS.indexOf("NAME")).isEqualTo(3);
        assertThatThrownBy(() -> COLUMNS.indexOf("Name"))
                .hasMessage("people.csv has more than one column that \"Name\" could mean: \"name\", \"NAME\". Give"
                        + " the columns different names, or type one exactly if they differ.");
        assertThatThrownBy(() -> COLUMNS.indexOf("emial"))
                .hasMessage("people.csv has no column \"emial\". Did you mean \"Email \"? Its columns are \"id\","
                        + " \"Email \", \"name\", \"NAME\".");
    }

    @Test
    void projectionSelectsDropsAndRenames() {
        Projection projection =
                new Projection(List.of("name", "id", "email"), List.of("email"), RuleSyntax.renames("key=id"));
        assertThat(projection.applyTo(COLUMNS))
                .containsExactly(new Projection.Output("name", 2), new Projection.Output("key", 0));
        assertThatThrownBy(() -> new Projection(List.of(), List.of(), RuleSyntax.renames("name=id")).applyTo(COLUMNS))
                .hasMessage("--rename would give two columns the name \"name\". Choose another, or drop one.");
    }

    @Test
    void removalLimitAllowsExactlyItsAmount() {
        Summary summary = new Summary(2000, 1950, 50, 50, 0, 0);
        assertThatCode(() -> RemovalLimit.parse("2.5%").enforce(summary)).doesNotThrowAnyException();
        assertThatCode(() -> RemovalLimit.parse("50").enforce(summary)).doesNotThrowAnyException();
        assertThatThrownBy(() -> RemovalLimit.parse("2.49%").enforce(summary))
                .hasMessage("The rule would remove 50 of 2,000 rows, more than --max-removed 2.49% allows. See them"
                        + " with keepone find, then correct the key or raise the limit.");
    }

    @Test
    void messagesCannotDriveTheTerminal() {
        assertThat(Wording.quote("a\n\u001b[2J")).isEqualTo("\"a\\n\\u001b[2J\"");
    }
}
