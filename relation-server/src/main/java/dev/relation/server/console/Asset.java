package dev.relation.server.console;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.http.MediaTypeFactory;
import org.webjars.WebJarVersionLocator;

/** One of the console's files. */
record Asset(String type, String text, String etag) {
    /** All that there are, by path. A request only picks from these, so no path reaches any other resource. */
    static Map<String, Asset> readAll() throws IOException {
        Map<String, Asset> assets = new HashMap<>();
        for (Resource file : new PathMatchingResourcePatternResolver().getResources("classpath:console/*.*")) {
            assets.put("index.html".equals(file.getFilename()) ? "/" : "/console/" + file.getFilename(), read(file));
        }
        assets.put("/console/lit-html.js", ofWebJar("lit-html", "lit-html.js"));
        assets.put("/console/pico.css", ofWebJar("picocss__pico", "css/pico.min.css"));
        return Map.copyOf(assets);
    }

    private static Asset ofWebJar(String name, String file) throws IOException {
        return read(new ClassPathResource(Objects.requireNonNull(new WebJarVersionLocator().fullPath(name, file))));
    }

    private static Asset read(Resource file) throws IOException {
        String text = file.getContentAsString(StandardCharsets.UTF_8);
        return new Asset(
                MediaTypeFactory.getMediaType(file).orElseThrow() + ";charset=UTF-8",
                text,
                Hashing.sha256().hashUnencodedChars(text).toString());
    }
}
