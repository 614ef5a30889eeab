package dev.keepone.cli;

import dev.keepone.api.Dedup;
import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Projection;
import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.Ties;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that state a rule. Every command takes them all, so that one rule can be pasted after any. */
final class RuleOptions {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(
            names = {"-k", "--key"},
            paramLabel = "COLUMNS",
            order = 100,
            description = "Rows with equal values in these columns are duplicates. Default: the whole row.")
    List<String> key = new ArrayList<>();

    @Option(names = "--key-except", paramLabel = "COLUMNS", order = 101, description = "The key is every other column.")
    List<String> keyExcept = new ArrayList<>();

    @Option(names = "--ignore-case", order = 102, description = "Compare keys in lower case.")
    boolean ignoreCase;

    @Option(names = "--trim", order = 103, description = "Compare keys without their outer spaces.")
    boolean trim;

    @Option(names = "--max", paramLabel = "COLUMN", order = 110, description = "The highest or latest value wins.")
    List<String> max = new ArrayList<>();

    @Option(names = "--min", paramLabel = "COLUMN", order = 111, description = "The lowest or earliest value wins.")
    List<String> min = new ArrayList<>();

    @Option(
            names = "--any",
            paramLabel = "COLUMN",
            order = 112,
            description = "A row that has a value wins. These three repeat, and count in the order typed.")
    List<String> any = new ArrayList<>();

    @Option(
            names = "--order-by",
            paramLabel = "TERMS",
            order = 113,
            description = "The order in full: 'column [asc|desc] [nulls first|last], ...'.")
    List<String> orderBy = new ArrayList<>();

    @Option(
            names = "--keep",
            paramLabel = "first|last|none",
            order = 120,
            description = "Which end of the order survives. Default: first. none drops every row of a repeated key.")
    Keep keep = Keep.FIRST;

    @Option(
            names = "--null-keys",
            paramLabel = "keep|equal",
            order = 121,
            description = "Whether rows with no key at all are each kept (default) or are duplicates of each other.")
    NullKeys nullKeys = NullKeys.KEEP;

    @Option(
            names = "--ties",
            paramLabel = "stable|any",
            order = 122,
            description = "any leaves the tie-break out of SQL. In files, input order always breaks a tie.")
    Ties ties = Ties.STABLE;

    @Option(names = "--select", paramLabel = "COLUMNS", order = 130, description = "Write only these, in this order.")
    List<String> select = new ArrayList<>();

    @Option(names = "--drop", paramLabel = "COLUMNS", order = 131, description = "Leave these out.")
    List<String> drop = new ArrayList<>();

    @Option(names = "--rename", paramLabel = "NEW=OLD", order = 132, description = "Write a column under a new name.")
    List<String> rename = new ArrayList<>();

    @Option(
            names = "--modify",
            paramLabel = "SPEC",
            order = 132,
            description = "Then keep, drop, rename and convert columns, in DataStage's Modify language.")
    @Nullable
    String modify;

    @Option(names = "--rank-column", paramLabel = "NAME", order = 133, description = "Add each row's rank in its key.")
    @Nullable
    String rankColumn;

    @Option(names = "--all-rows", order = 134, description = "With --rank-column, write the losers too.")
    boolean allRows;

    @Option(
            names = "--max-removed",
            paramLabel = "N|P%",
            order = 140,
            description = "Stop, changing nothing, if more rows than this would be removed.")
    @Nullable
    String maxRemoved;

    @Option(
            names = "--rule",
            paramLabel = "FILE",
            order = 150,
            description =
                    "Take the rule from a keepone, DataStage, CDAP or Koheesio file. The options above override it.")
    @Nullable
    Path ruleFile;

    @Option(names = "--job", paramLabel = "NAME", order = 151, description = "The job, if the file has several.")
    @Nullable
    String job;

    @Option(names = "--stage", paramLabel = "NAME", order = 152, description = "Use only this stage of the job.")
    @Nullable
    String stage;

    @Option(
            names = "--param",
            paramLabel = "NAME=VALUE",
            order = 153,
            description = "A value for a parameter or macro.")
    List<String> parameters = new ArrayList<>();

    /** The rule's file, with what it says of the input. Known once the rule has been asked for. */
    @Nullable
    Dedup loaded;

    /** Likewise, how many partitions the file wants of Spark. */
    OptionalInt partitions = OptionalInt.empty();

    /** The API's form of a rule that these options gave. */
    Dedup dedup(Rule rule) {
        return loaded == null ? Dedup.of(rule) : loaded.with(rule);
    }

    /** The rule of {@code --rule}, if it is given, under the options that were typed. */
    Rule rule() {
        Rule rule = ruleBeforeModify();
        if (modify != null) {
            throw new KeeponeException(
                    "--modify goes with keepone run, on files or with --db, and with the query of keepone sql.");
        }
        return rule;
    }

    /** As {@link #rule}, for a caller that applies {@code --modify} itself or writes no rows. */
    Rule ruleBeforeModify() {
        if (ruleFile != null) {
            return RuleImport.of(this).rule();
        }
        if (job != null || stage != null || !parameters.isEmpty()) {
            throw new KeeponeException("--job, --stage and --param go with --rule FILE.");
        }
        return over(Rule.builder().build());
    }

    boolean typed(String... options) {
        for (String option : options) {
            if (command.commandLine().getParseResult().hasMatchedOption(option)) {
                return true;
            }
        }
        return false;
    }

    void warn(String sentence) {
        if (!typed("--quiet")) {
            command.commandLine().getErr().println(sentence);
        }
    }

    /** The given rule, with each part that was typed in place of its own. */
    Rule over(Rule base) {
        Projection columns = base.projection();
        boolean choosesColumns = typed("--select", "--drop");
        Key chosenKey = typed("--key", "--key-except") ? key() : base.key();
        Match match = base.match()
                .withNames(names -> names.stream().filter(chosenKey::includes).toList());
        // CDAP's rule keeps the last only to break ties. That must not reverse a typed order.
        boolean breaksOwnTies = base.keepsFirstWhenNull() && typed("--order-by");
        Rule.Builder rule = base.toBuilder()
                .key(chosenKey)
                .match(new Match(
                        ignoreCase || match.ignoreCase(), trim || match.trim(), match.ignoreCaseIn(), match.trimIn()))
                .order(typed("--order-by", "--max", "--min", "--any") ? order() : base.order())
                .keep(typed("--keep") || breaksOwnTies ? keep : base.keep())
                .nullKeys(typed("--null-keys") ? nullKeys : base.nullKeys())
                .ties(typed("--ties") || breaksOwnTies ? ties : base.ties())
                .projection(new Projection(
                        typed("--select") ? all(select, RuleSyntax::names) : columns.select(),
                        choosesColumns ? dropped(columns) : columns.drop(),
                        typed("--rename") ? all(rename, RuleSyntax::renames) : columns.renames()));
        if (rankColumn != null) {
            rule.rank(new Rule.Rank(RuleSyntax.name(rankColumn), allRows || base.writesAllRows()));
        } else if (allRows && base.rank().isPresent()) {
            rule.rank(new Rule.Rank(base.rank().get().column(), true));
        } else if (allRows) {
            throw new KeeponeException("--all-rows needs --rank-column NAME, to tell the winners from the losers.");
        }
        if (maxRemoved != null) {
            rule.maxRemoved(RemovalLimit.parse(maxRemoved));
        }
        return rule.build();
    }

    /** A typed --drop adds to the file's, which a typed --select sets aside. */
    private List<String> dropped(Projection base) {
        List<String> dropped = new ArrayList<>(typed("--select") ? List.of() : base.drop());
        dropped.addAll(all(drop, RuleSyntax::names));
        return dropped;
    }

    private Key key() {
        if (!key.isEmpty() && !keyExcept.isEmpty()) {
            throw new KeeponeException("Give --key or --key-except, not both.");
        }
        if (!keyExcept.isEmpty()) {
            return Key.allExcept(all(keyExcept, RuleSyntax::names));
        }
        return key.isEmpty() ? Key.WHOLE_ROW : Key.of(all(key, RuleSyntax::names));
    }

    private List<OrderTerm> order() {
        Iterator<String> highest = max.iterator();
        Iterator<String> lowest = min.iterator();
        Iterator<String> present = any.iterator();
        List<OrderTerm> terms = new ArrayList<>();
        for (OptionSpec typed : command.commandLine().getParseResult().matchedOptions()) {
            switch (typed.longestName()) {
                case "--max" -> terms.add(OrderTerm.of(RuleSyntax.name(highest.next()), OrderTerm.Kind.MAX));
                case "--min" -> terms.add(OrderTerm.of(RuleSyntax.name(lowest.next()), OrderTerm.Kind.MIN));
                case "--any" -> terms.add(OrderTerm.of(RuleSyntax.name(present.next()), OrderTerm.Kind.ANY));
                default -> {}
            }
        }
        if (!terms.isEmpty() && !orderBy.isEmpty()) {
            throw new KeeponeException("Give --order-by, or --max, --min and --any, not both.");
        }
        return terms.isEmpty() ? all(orderBy, RuleSyntax::order) : terms;
    }

    private static <T> List<T> all(List<String> typed, Function<String, List<T>> parser) {
        List<T> values = new ArrayList<>();
        for (String text : typed) {
            values.addAll(parser.apply(text));
        }
        return values;
    }
}
