package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.conformance.servers.Programs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/** Headless Chromium, driven through its debugging pipe. It opens local files, and can resolve no host's name. */
final class Browser implements AutoCloseable {
    private static final Path SCREENSHOTS = Path.of("target", "screenshots");
    private static final int TALLEST_SCREENSHOT = 2400;

    private final Process process;
    private final Path log;
    private final List<Map<String, String>> events = new ArrayList<>();
    private String session = "";
    private int lastId;
    private int width;

    Browser(Path directory) throws IOException {
        log = directory.resolve("chromium.log");
        // Chromium talks on descriptors 3 and 4, which only a shell can set up.
        List<String> command = new ArrayList<>(List.of(
                "sh",
                "-c",
                "exec \"$@\" 3<&0 4>&1 </dev/null >&2",
                "sh",
                Programs.find("chromium", "KEEPONE_CHROMIUM_HOME", "chromium", "chromium")
                        .toString(),
                "--headless",
                "--remote-debugging-pipe",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + directory.resolve("profile")));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.add("about:blank");
        process = new ProcessBuilder(command).redirectError(log.toFile()).start();
        String target =
                call("Target.createTarget", "{\"url\": \"about:blank\"}").get("targetId");
        session = call("Target.attachToTarget", "{\"flatten\": true, \"targetId\": " + json(target) + "}")
                .get("sessionId");
        for (String domain : List.of("Page", "Network", "Log")) {
            call(domain + ".enable", "{}");
        }
    }

    void open(Path page) throws IOException {
        events.clear();
        call("Page.navigate", "{\"url\": " + json(page.toUri().toString()) + "}");
        while (events("Page.loadEventFired", "method").isEmpty()) {
            events.add(receive());
        }
    }

    /** Takes light or dark. */
    void show(int pixelsWide, String scheme) throws IOException {
        width = pixelsWide;
        call(
                "Emulation.setDeviceMetricsOverride",
                "{\"width\": " + width + ", \"height\": 800, \"deviceScaleFactor\": 1, \"mobile\": false}");
        call(
                "Emulation.setEmulatedMedia",
                "{\"features\": [{\"name\": \"prefers-color-scheme\", \"value\": " + json(scheme) + "}]}");
    }

    /** A JavaScript expression's value as text. The debugger is not bound by the page's policy. */
    String evaluate(String expression) throws IOException {
        Map<String, String> reply =
                call("Runtime.evaluate", "{\"expression\": " + json("String(" + expression + ")") + "}");
        if (reply.containsKey("exceptionId")) {
            throw new IOException(reply.get("description"));
        }
        return reply.get("value");
    }

    /** The visible text of each element that matches, with single spaces between its parts. */
    List<String> texts(String selector) throws IOException {
        return evaluate("[...document.querySelectorAll(" + json(selector)
                        + ")].map(e => (e.innerText ?? e.textContent).replace(/\\s+/g, ' ').trim()).join('\\n')")
                .lines()
                .toList();
    }

    /** What the page has asked for, itself included. */
    List<String> requests() {
        return events("Network.requestWillBeSent", "url");
    }

    /** What the browser has complained of, such as a breach of the page's policy. */
    List<String> complaints() {
        return events("Log.entryAdded", "text");
    }

    void screenshot(String name) throws IOException {
        int height = Math.min(TALLEST_SCREENSHOT, Integer.parseInt(evaluate("document.documentElement.scrollHeight")));
        String image = call(
                        "Page.captureScreenshot",
                        "{\"captureBeyondViewport\": true, \"clip\": {\"x\": 0, \"y\": 0, \"scale\": 1, \"width\": "
                                + width + ", \"height\": " + height + "}}")
                .get("data");
        Files.write(
                Files.createDirectories(SCREENSHOTS).resolve(name + ".png"),
                Base64.getDecoder().decode(image));
    }

    private List<String> events(String method, String field) {
        return events.stream()
                .filter(event -> method.equals(event.get("method")))
                .map(event -> event.get(field))
                .toList();
    }

    private Map<String, String> call(String method, String parameters) throws IOException {
        String id = Integer.toString(++lastId);
        String target = session.isEmpty() ? "" : ", \"sessionId\": " + json(session);
        process.getOutputStream()
                .write(("{\"id\": " + id + ", \"method\": " + json(method) + ", \"params\": " + parameters + target
                                + "}\0")
                        .getBytes(UTF_8));
        process.getOutputStream().flush();
        while (true) {
            Map<String, String> message = receive();
            if (message.containsKey("method")) {
                events.add(message);
            } else if (message.containsKey("code")) {
                throw new IOException(method + " failed: " + message);
            } else {
                return message;
            }
        }
    }

    /** A message's first value of each name, however deep it lies. */
    private Map<String, String> receive() throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        for (int next; (next = process.getInputStream().read()) != 0; ) {
            if (next < 0) {
                throw new IOException("Chromium ended:\n" + Files.readString(log));
            }
            message.write(next);
        }
        Map<String, String> values = new HashMap<>();
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), message.toByteArray())) {
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                if (token.isScalarValue()) {
                    values.putIfAbsent(parser.currentName(), parser.getString());
                }
            }
        }
        return values;
    }

    private static String json(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsCharArray(text)) + '"';
    }

    /** Chromium ends when its pipe closes. */
    @Override
    public void close() throws IOException {
        List<ProcessHandle> helpers = process.descendants().toList();
        process.getOutputStream().close();
        process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join().destroyForcibly();
        helpers.forEach(ProcessHandle::destroyForcibly);
    }
}
