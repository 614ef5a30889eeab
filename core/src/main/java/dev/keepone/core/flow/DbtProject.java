package dev.keepone.core.flow;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.TableName;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.core.io.JsonStringEncoder;

/** A flow's outlets as dbt models, and its inlets as their sources. */
public final class DbtProject {
    /** In the first line of every file, so that writing them again can tell them from a person's. */
    public static final String MARK = "Written by keepone.";

    /** No name or literal in SQL can hold this, so it can stand around a source's name. */
    private static final String FENCE = "\0";

    private static final Pattern JINJA_OR_SOURCE = Pattern.compile("\\{(?=[{%#])|\0(\\w+)\0");

    private final Plan plan;
    private final FlowSql.Options options;
    private final Function<Inlet, TableName> tables;
    private final String job;
    private final Map<Inlet, String> sources = new LinkedHashMap<>();
    private final Set<String> sourceNames = new HashSet<>();

    public DbtProject(String job, Plan plan, FlowSql.Options options, Function<Inlet, TableName> tables) {
        this.job = plain(job, new HashSet<>());
        this.plan = plan;
        this.tables = tables;
        this.options = new FlowSql.Options(
                options.dialect(), inlet -> FENCE + source(inlet) + FENCE, options.exactNames(), FlowSql.Ordering.NONE);
    }

    private static String plain(String name, Set<String> taken) {
        return Names.unused(name.toLowerCase(Locale.ROOT), taken);
    }

    private String source(Inlet inlet) {
        return sources.computeIfAbsent(inlet, _ -> plain(inlet.name(), sourceNames));
    }

    /** Each file's text by its name. Names start with the job's, so that jobs can share a folder. */
    public Map<String, String> files(List<Outlet> outlets) {
        Map<String, String> files = new LinkedHashMap<>();
        Set<String> modelNames = new HashSet<>();
        for (Outlet outlet : outlets) {
            StringBuilder text = new StringBuilder(options.dialect().comment(MARK) + "\n");
            plan.notes(List.of(outlet))
                    .forEach(
                            note -> text.append(options.dialect().comment(note)).append('\n'));
            text.append(FlowSql.query(plan, outlet, options)).append('\n');
            files.put(job + "__" + plain(outlet.name(), modelNames) + ".sql", asTemplate(text));
        }
        files.put(job + "__sources.yml", sourcesFile());
        return files;
    }

    /** A job's own text must not start a Jinja tag. */
    private String asTemplate(CharSequence sql) {
        return JINJA_OR_SOURCE
                .matcher(sql)
                .replaceAll(found ->
                        found.group(1) == null ? "{{ '{' }}" : "{{ source('" + job + "', '" + found.group(1) + "') }}");
    }

    /** A source has one schema, which is that of its tables if they all name the same. */
    private String sourcesFile() {
        StringBuilder yaml = new StringBuilder("# " + MARK + "\nversion: 2\n\nsources:\n  - name: " + text(job) + "\n");
        Set<List<String>> places = new LinkedHashSet<>();
        for (Inlet inlet : sources.keySet()) {
            List<String> parts = tables.apply(inlet).parts().stream()
                    .map(TableName.Part::name)
                    .toList();
            places.add(parts.subList(0, parts.size() - 1));
        }
        places.remove(List.<String>of());
        if (places.size() > 1) {
            throw new KeeponeException(
                    "The job reads tables of several schemas, and a dbt source has one. Bind the inputs to tables of one schema with --source, or write one --target at a time into folders of their own.");
        }
        List<String> place = places.stream().findFirst().orElse(List.of());
        if (place.size() > 1) {
            yaml.append("    database: " + text(place.get(place.size() - 2)) + "\n");
        }
        yaml.append("    schema: " + (place.isEmpty() ? "\"{{ target.schema }}\"" : text(place.getLast()))
                + "\n    tables:\n");
        sources.forEach((inlet, name) -> {
            yaml.append("      - name: " + text(name) + "\n        identifier: "
                    + text(tables.apply(inlet).table()) + "\n        columns:\n");
            inlet.fields().forEach(field -> yaml.append("          - name: " + text(field.name()) + "\n"));
        });
        return yaml.toString();
    }

    /** dbt passes YAML values through Jinja too. */
    private static String text(String value) {
        String escaped = new String(JsonStringEncoder.getInstance().quoteAsCharArray(value));
        return '"' + escaped.replaceAll("\\{(?=[{%#])", "{{ '{' }}") + '"';
    }
}
