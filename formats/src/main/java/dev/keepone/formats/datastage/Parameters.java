package dev.keepone.formats.datastage;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A job's parameters. The value of a secret one is never read, nor taken from the command line.
 *
 * @param declared those that the job defines, with or without a value
 */
record Parameters(Map<String, String> values, Set<String> declared, Set<String> secret) {
    static final Parameters NONE = new Parameters(Map.of(), Set.of(), Set.of());

    private static final String ENCRYPTED = "1";
    private static final int LONGEST_TEXT = 16 << 20;
    private static final Pattern REFERENCE = Pattern.compile("\\[&\"?([\\w$.]{1,200})\"?]|#([A-Za-z$][\\w$.]{0,200})#");
    private static final Pattern NAMED_AS_SECRET = Pattern.compile("(?i)passw|pwd|secret|token");

    /** These stand for a value that the export does not hold. */
    private static final Set<String> NO_VALUE = Set.of("", "$PROJDEF", "$ENV", "$UNSET", "(As pre-defined)");

    static Parameters of(Block owner) {
        Map<String, String> values = new HashMap<>();
        Set<String> declared = new HashSet<>();
        Set<String> secret = new HashSet<>();
        for (Block child : owner.children) {
            String name = child.get("Name");
            String value = child.get("Default");
            if (child.has("ParamType") || child.has("Default")) {
                declared.add(name);
                if (child.get("ParamType").equals(ENCRYPTED) || value.startsWith("{iisenc}")) {
                    secret.add(name);
                } else if (!NO_VALUE.contains(value)
                        && !NAMED_AS_SECRET.matcher(name).find()) {
                    values.put(name, value);
                }
            }
        }
        return new Parameters(Map.copyOf(values), Set.copyOf(declared), Set.copyOf(secret));
    }

    /** With the members of the sets that the job uses, and then the given values in place of the defaults. */
    Parameters with(Map<String, Parameters> sets, Map<String, String> given) {
        Map<String, String> allValues = new HashMap<>(values);
        Set<String> allDeclared = new HashSet<>(declared);
        Set<String> allSecret = new HashSet<>(secret);
        for (String name : declared) {
            Parameters set = sets.getOrDefault(name, NONE);
            set.values.forEach((member, value) -> allValues.put(name + "." + member, value));
            set.declared.forEach(member -> allDeclared.add(name + "." + member));
            set.secret.forEach(member -> allSecret.add(name + "." + member));
        }
        allValues.putAll(given);
        allValues.keySet().removeAll(allSecret);
        return new Parameters(allValues, allDeclared, allSecret);
    }

    /** Puts in every value, or fails naming the parameters that have none. */
    String resolve(String text) {
        if (!text.contains("#") && !text.contains("[&")) {
            return text;
        }
        String resolved = substitute(text);
        Set<String> missing = new LinkedHashSet<>();
        for (Matcher reference = REFERENCE.matcher(text); reference.find(); ) {
            String name = nameIn(reference);
            if (secret.contains(name)) {
                throw new KeeponeException(
                        "It uses the encrypted parameter " + quote(name) + ", whose value must stay out of SQL.");
            }
            // Text between two hash signs may be just that.
            boolean isParameter = reference.group(1) != null
                    || declared.contains(name.split("\\.", -1)[0])
                    || (!text.startsWith("'", reference.end()) && !text.startsWith("\"", reference.end()));
            if (isParameter && !values.containsKey(name)) {
                missing.add(name);
            }
        }
        if (!missing.isEmpty()) {
            throw new KeeponeException("It needs a value for " + quoteAll(List.copyOf(missing)) + ". Give "
                    + missing.stream().map(name -> "--param " + name + "=VALUE").collect(joining(" ")) + ".");
        }
        return resolved;
    }

    /** Puts in the values that are known. */
    String substitute(String text) {
        Matcher reference = REFERENCE.matcher(text);
        StringBuilder result = new StringBuilder();
        while (reference.find()) {
            reference.appendReplacement(
                    result, Matcher.quoteReplacement(values.getOrDefault(nameIn(reference), reference.group())));
            if (result.length() > LONGEST_TEXT) {
                throw new KeeponeException("With its parameters' values, it is longer than the limit of 16 MB.");
            }
        }
        return reference.appendTail(result).toString();
    }

    private static String nameIn(Matcher reference) {
        return reference.group(1) != null ? reference.group(1) : reference.group(2);
    }
}
