package dev.keepone.formats.datastage;

import static dev.keepone.core.Wording.quote;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An OSH script, and the line of its file on which it starts. */
record Script(String text, long firstLine) {
    private static final String HEADING = "#### STAGE:";
    private static final Pattern END_OF_OPTIONS = Pattern.compile("## *(General options|Inputs|Outputs) *");
    private static final Pattern STARTS_WITH_PARAMETER = Pattern.compile("#[A-Za-z$][\\w$.]*#.*");
    private static final Pattern OPERATOR = Pattern.compile("\\s*([A-Za-z_][\\w.]{0,80})");
    private static final Pattern IDENT = Pattern.compile("\\bident\\('([^']*)'\\)");
    private static final Pattern ADAPTER = Pattern.compile("(?i)\\b(modify|view)\\s*(?=\\()");

    /** The stages in the script's own order, which need not be that of the flow. */
    List<Stage> stages() {
        List<Stage> stages = new ArrayList<>();
        Section section = new Section("", firstLine);
        long number = firstLine;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); number++) {
            String line = lines.next();
            String bare = line.strip();
            if (bare.startsWith(HEADING)) {
                section.addTo(stages);
                section = new Section(bare.substring(HEADING.length()).strip(), number);
            }
            section.add(line, bare);
        }
        section.addTo(stages);
        return stages;
    }

    /** What stands under one stage heading or, in a script without headings, everything. */
    private static final class Section {
        private final StringBuilder code = new StringBuilder();
        private final String heading;
        private final long firstLine;

        /** Where a comment says that the options end. They can then hold anything, such as XML with stray quotes. */
        private int optionsEnd = -1;

        private int counted;
        private long linesBefore;

        Section(String heading, long firstLine) {
            this.heading = heading;
            this.firstLine = firstLine;
        }

        void add(String line, String bare) {
            if (!bare.startsWith("#") || STARTS_WITH_PARAMETER.matcher(bare).matches()) {
                code.append(line);
            } else if (optionsEnd < 0 && END_OF_OPTIONS.matcher(bare).matches()) {
                optionsEnd = code.length();
            }
            code.append('\n');
        }

        /** Takes positions in rising order. */
        private long lineAt(int position) {
            for (; counted < position; counted++) {
                linesBefore += code.charAt(counted) == '\n' ? 1 : 0;
            }
            return firstLine + linesBefore;
        }

        void addTo(List<Stage> stages) {
            String text = code.toString();
            if (text.isBlank() && heading.isEmpty()) {
                return;
            }
            try {
                read(text, stages);
            } catch (Tokens.Unclosed e) {
                throw new Malformed(
                        lineAt(e.position), "in the script, a quote or bracket that opens here is never closed.");
            }
        }

        private void read(String text, List<Stage> stages) {
            Deque<Tokens.Token> tokens = new ArrayDeque<>(Tokens.of(text, Math.max(optionsEnd, 0)));
            Optional<Stage.Port> piped = Optional.empty();
            int start = 0;
            do {
                Matcher operator = OPERATOR.matcher(text)
                        .region(start, start == 0 && optionsEnd >= 0 ? optionsEnd : text.length());
                if (!operator.lookingAt()) {
                    throw new Malformed(
                            start == 0 && !heading.isEmpty()
                                    ? firstLine
                                    : lineAt(
                                            tokens.isEmpty()
                                                    ? start
                                                    : tokens.element().start()),
                            "expected an operator, such as remdup, in the script.");
                }
                long line = start == 0 && !heading.isEmpty() ? firstLine : lineAt(operator.start(1));
                List<Tokens.Token> rest = new ArrayList<>();
                int end = start == 0 && optionsEnd >= 0 ? optionsEnd : text.length();
                while (!tokens.isEmpty() && !isSign(tokens.element(), ";") && !isSign(tokens.element(), "|")) {
                    Tokens.Token token = tokens.remove();
                    if (token.kind() == Tokens.Kind.SIGN
                            || (token.kind() == Tokens.Kind.GROUP
                                    && token.text().startsWith("["))) {
                        end = Math.min(end, token.start());
                    }
                    if (token.start() >= end) {
                        rest.add(token);
                    }
                }
                end = tokens.isEmpty() ? end : Math.min(end, tokens.element().start());
                String name = start == 0 && !heading.isEmpty()
                        ? heading
                        : nameIn(rest).orElse(operator.group(1) + (stages.isEmpty() ? "" : "_" + (stages.size() + 1)));
                Stage stage = withPorts(
                        new Stage(
                                name,
                                operator.group(1),
                                text.substring(operator.end(), Math.max(end, operator.end())),
                                line,
                                List.of(),
                                List.of()),
                        rest);
                List<Stage.Port> inputs =
                        Stream.concat(piped.stream(), stage.inputs().stream()).toList();
                piped = !tokens.isEmpty() && isSign(tokens.element(), "|")
                        ? Optional.of(Stage.Port.of(name, "pipe"))
                        : Optional.empty();
                stages.add(stage.with(
                        inputs,
                        Stream.concat(piped.stream(), stage.outputs().stream()).toList()));
                while (!tokens.isEmpty() && (isSign(tokens.element(), ";") || isSign(tokens.element(), "|"))) {
                    tokens.remove();
                }
                start = tokens.isEmpty() ? start : tokens.element().start();
            } while (!tokens.isEmpty());
        }

        private static boolean isSign(Tokens.Token token, String sign) {
            return token.kind() == Tokens.Kind.SIGN && token.text().equals(sign);
        }

        private static Optional<String> nameIn(List<Tokens.Token> tokens) {
            return tokens.stream()
                    .map(token -> IDENT.matcher(token.text()))
                    .filter(Matcher::find)
                    .map(found -> found.group(1))
                    .findFirst();
        }

        private Stage withPorts(Stage stage, List<Tokens.Token> tokens) {
            List<Stage.Port> inputs = new ArrayList<>();
            List<Stage.Port> outputs = new ArrayList<>();
            for (Iterator<Tokens.Token> rest = tokens.iterator(); rest.hasNext(); ) {
                Tokens.Token sign = rest.next();
                if (sign.kind() == Tokens.Kind.GROUP) {
                    continue;
                }
                StringBuilder adapter = new StringBuilder();
                Tokens.Token token = sign;
                while (rest.hasNext() && (token.equals(sign) || token.kind() == Tokens.Kind.GROUP)) {
                    token = rest.next();
                    adapter.append(token.kind() == Tokens.Kind.GROUP ? adapterIn(token) : "");
                }
                if (sign.kind() != Tokens.Kind.SIGN
                        || token.kind() == Tokens.Kind.SIGN
                        || token.kind() == Tokens.Kind.GROUP) {
                    throw new Malformed(
                            lineAt(sign.start()),
                            "expected an input or output, such as 0< 'Stage:Link.v', in the stage "
                                    + quote(stage.name()) + ".");
                }
                boolean isInput = sign.text().endsWith("<");
                List<Stage.Port> ports = isInput ? inputs : outputs;
                ports.add(port(
                        token.text(),
                        adapter.toString(),
                        stage.name() + (isInput ? "_input" : "_output"),
                        ports.size()));
            }
            return stage.with(inputs, outputs);
        }

        /** A view names an operator's own interface, and changes no rows that it passes on. */
        private static String adapterIn(Tokens.Token group) {
            Matcher adapter = ADAPTER.matcher(group.text());
            while (adapter.find()) {
                if (adapter.group(1).equalsIgnoreCase("modify")) {
                    String body =
                            Tokens.of(group.text(), adapter.end()).getFirst().text();
                    return body.substring(1, body.length() - 1) + ";";
                }
            }
            return "";
        }

        /** A stored data set's path is left behind: it may hold a user's name. */
        private static Stage.Port port(String dataSet, String adapter, String standIn, int number) {
            if (!dataSet.endsWith(".v")) {
                return new Stage.Port(standIn, Integer.toString(number), adapter, true, Optional.empty());
            }
            String name = dataSet.substring(0, dataSet.length() - 2);
            int colon = name.lastIndexOf(':');
            return new Stage.Port(
                    colon < 0 ? name : name.substring(0, colon),
                    name.substring(colon + 1),
                    adapter,
                    false,
                    Optional.empty());
        }
    }
}
