package dev.keepone.cli;

import static dev.keepone.core.Wording.quoteAll;
import static java.util.stream.Collectors.joining;

import dev.keepone.api.SqlJob;
import dev.keepone.core.Columns;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.Wording;
import dev.keepone.core.flow.DbtProject;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.Flow;
import dev.keepone.core.flow.FlowSql;
import dev.keepone.core.flow.Inlet;
import dev.keepone.core.flow.Modification;
import dev.keepone.core.flow.Outlet;
import dev.keepone.core.flow.Plan;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Queries;
import dev.keepone.core.sql.TableName;
import dev.keepone.files.io.Failures;
import dev.keepone.formats.Imported;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** {@code keepone sql} for a job's stages, or for a rule with {@code --modify}. */
final class FlowQueries {
    private final SqlCommand command;
    private final RuleOptions options;
    private final Terminal terminal;
    private final Dialect dialect;
    private final Map<String, TableName> tables = new HashMap<>();

    FlowQueries(SqlCommand command, Terminal terminal) {
        this.command = command;
        this.options = command.ruleOptions;
        this.terminal = terminal;
        this.dialect = Dialect.named(command.dialect.get());
    }

    int execute() {
        return RuleImport.dispatch(options, this::ofRule, this::ofJob);
    }

    private int ofJob(RuleImport file, Imported.OfFlow imported) {
        FlowOverrides overrides = new FlowOverrides(options);
        Plan plan = bound(overrides.apply(imported), imported.stage());
        List<Outlet> outlets = wanted(plan);
        boolean isOpenRule = outlets.size() == 1
                && outlets.getFirst().isOpen()
                && outlets.getFirst().asRule().isPresent()
                && command.dbt.get() == null
                && command.sources.get().isEmpty();
        if (overrides.needRule() || isOpenRule) {
            // The generator can write a rule without knowing the other columns.
            overrides.requireRule(outlets);
            return ofRule(file.rule(outlets.getFirst()));
        }
        imported.warnings().forEach(options::warn);
        return ofFlow(
                imported.flow().name(),
                plan,
                outlets.stream().map(overrides::finish).toList());
    }

    /** The plan, with the given tables and columns in place of its inputs' own. */
    private Plan bound(Flow flow, Optional<String> stage) {
        List<String> rowOrder = command.rowOrder.get() == null ? List.of() : RuleSyntax.names(command.rowOrder.get());
        Plan.Settings settings = new Plan.Settings(stage, Map.of(), rowOrder, options.ties.get(), false);
        Plan declared = Plan.of(flow, settings);
        List<Inlet> inlets = inlets(wanted(declared));
        RuleImport.pairs("--source", command.sources.get())
                .forEach((name, table) -> tables.put(declared.inlet(name).name(), TableName.parse(table)));
        TableName table = command.target();
        if (command.table.get() != null) {
            tables.put(
                    only(
                                    inlets,
                                    inlet -> !tables.containsKey(inlet.name()),
                                    "--table",
                                    "Give --source NAME=TABLE for each.")
                            .name(),
                    table);
        }
        Plan plan = command.schema()
                .map(schema -> Plan.of(
                        flow,
                        settings.withColumns(Map.of(
                                only(inlets, Inlet::isOpen, "--schema", "Choose one stage with --stage.")
                                        .name(),
                                Field.of(schema)))))
                .orElse(declared);
        List<Field> fields = inlets(wanted(plan)).stream()
                .flatMap(inlet -> inlet.fields().stream())
                .toList();
        rowOrder.forEach(new Columns(
                "The input", fields.stream().map(Field::name).distinct().toList())::indexOf);
        return plan;
    }

    /** The input that an option is for: the only one, or else the only one that passes the test. */
    private static Inlet only(List<Inlet> all, Predicate<Inlet> test, String option, String advice) {
        List<Inlet> given = all.stream().filter(inlet -> !inlet.isRefused()).toList();
        List<Inlet> found =
                given.size() == 1 ? given : given.stream().filter(test).toList();
        if (given.isEmpty() && !all.isEmpty()) {
            throw new KeeponeException(all.getFirst().origin().orElseThrow());
        }
        if (found.size() != 1) {
            throw new KeeponeException(option + " is for one input, and the job has "
                    + quoteAll(given.stream().map(Inlet::name).toList()) + ". " + advice);
        }
        return found.getFirst();
    }

    private static List<Inlet> inlets(List<Outlet> outlets) {
        return outlets.stream()
                .flatMap(outlet -> outlet.inlets().stream())
                .distinct()
                .toList();
    }

    private List<Outlet> wanted(Plan plan) {
        if (plan.outlets().isEmpty()) {
            throw new KeeponeException(
                    "No stage of the job gives a query. keepone inspect " + options.ruleFile.get() + " says why.");
        }
        return command.targets.get().isEmpty()
                ? plan.outlets()
                : command.targets.get().stream().map(plan::outlet).distinct().toList();
    }

    private TableName tableOf(Inlet inlet) {
        boolean isOwnName = inlet.table().equals(inlet.name());
        return tables.getOrDefault(
                inlet.name(),
                isOwnName
                        ? new TableName(List.of(new TableName.Part(inlet.table(), false)))
                        : TableName.parse(inlet.table()));
    }

    /** An output that cannot be written does not hide the others, but the command fails. */
    private int ofFlow(String job, Plan plan, List<Outlet> outlets) {
        FlowSql.Options sql = new FlowSql.Options(
                dialect, inlet -> tableOf(inlet).sql(dialect), command.exactNames.get(), FlowSql.Ordering.SORTED);
        Map<Outlet, String> queries = new LinkedHashMap<>();
        Set<String> failures = new LinkedHashSet<>();
        for (Outlet outlet : outlets) {
            try {
                outlet.inlets().stream()
                        .filter(inlet -> !tables.containsKey(inlet.name()))
                        .forEach(Inlet::requireTranslated);
                queries.put(outlet, commented(plan, outlet, outlets.size() > 1) + FlowSql.query(plan, outlet, sql));
            } catch (KeeponeException e) {
                failures.add(String.valueOf(e.getMessage()));
            }
        }
        if (command.schemaOut.get() != null && failures.isEmpty()) {
            if (outlets.size() > 1) {
                throw new KeeponeException("--schema-out is for one output, and the job has "
                        + quoteAll(outlets.stream().map(Outlet::name).toList()) + ". Choose with --target or --stage.");
            }
            command.writeSchema(Field.schema(outlets.getFirst().fields()), command.schemaOut.get());
        }
        List<Outlet> written = List.copyOf(queries.keySet());
        plan.notes(written).forEach(options::warn);
        if (options.maxRemoved.get() != null) {
            options.warn("A query changes nothing, so --max-removed is left out.");
        }
        if (command.dbt.get() != null && !written.isEmpty()) {
            writeModels(command.dbt.get(), new DbtProject(job, plan, sql, this::tableOf).files(written));
        } else if (!written.isEmpty()) {
            terminal.print(String.join(";\n\n", queries.values()) + (outlets.size() > 1 ? ";\n" : "\n"));
        }
        failures.forEach(failure -> terminal.tell("keepone: " + failure));
        return failures.isEmpty() ? Main.DONE : Main.FAILED;
    }

    private String commented(Plan plan, Outlet outlet, boolean named) {
        List<String> comments = new ArrayList<>();
        if (named) {
            comments.add((outlet.feedsBoundary() ? "Into an untranslated stage: " : "Target: ") + outlet.name());
        }
        comments.addAll(plan.notes(List.of(outlet)));
        return comments.stream().map(comment -> dialect.comment(comment) + "\n").collect(joining());
    }

    private void writeModels(Path folder, Map<String, String> files) {
        try {
            Files.createDirectories(folder);
            for (String name : files.keySet()) {
                Path file = folder.resolve(name);
                if (Files.exists(file)
                        && !Files.readString(file, StandardCharsets.ISO_8859_1)
                                .lines()
                                .findFirst()
                                .orElse("")
                                .contains(DbtProject.MARK)) {
                    throw new KeeponeException(file
                            + " is not keepone's to replace. Nothing was changed. Move it, or choose another folder.");
                }
            }
        } catch (IOException e) {
            throw Failures.cannot("write to " + folder, e);
        }
        files.forEach((name, text) -> SqlCommand.write(text, folder.resolve(name)));
        options.warn("Wrote " + Wording.count(files.size() - 1, "model") + " and the sources to " + folder + ".");
    }

    private int ofRule(Rule rule) {
        if (options.modify.get() == null) {
            return command.print(rule, terminal);
        }
        command.refuseFlowOptions();
        SqlJob job = command.job(rule);
        Queries queries = job.queries();
        queries.terms().requireSchema("apply --modify");
        Modification modification = new Modification(
                FlowOverrides.specification(options), queries.resultSchema(), dialect, command.exactNames.get());
        String query = modification.query(queries.select()).toString();
        if (command.schemaOut.get() != null) {
            command.writeSchema(modification.schema(), command.schemaOut.get());
        }
        command.print(job.asQuery(query), terminal);
        return Main.DONE;
    }
}
