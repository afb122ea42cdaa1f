package dev.relation.server.rest.endpoint;

import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.Call;
import dev.relation.core.service.admin.Loads;
import dev.relation.core.store.load.Part;
import dev.relation.core.store.load.Rows;
import io.swagger.v3.oas.annotations.Hidden;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** How the {@code import} command fills an empty service. This is no part of the public API. */
@Hidden
@RestController
@RequestMapping("/v1/admin/loads")
class LoadEndpoints {
    private final Loads loads;

    LoadEndpoints(Loads loads) {
        this.loads = loads;
    }

    @PostMapping
    Loads.Begun begin(Call call) {
        return loads.begin(call);
    }

    @PostMapping(path = "/{load}/rows/{part}", consumes = MediaType.APPLICATION_OCTET_STREAM_VALUE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void add(Call call, @PathVariable long load, @PathVariable String part, InputStream body) {
        loads.add(call, load, () -> new Rows(Part.parse(part), read(body)));
    }

    @PostMapping("/{load}/finish")
    Loads.Finished finish(Call call, @PathVariable long load, @RequestParam(defaultValue = "0") int graphSeconds) {
        return loads.finish(call, load, Duration.ofSeconds(graphSeconds));
    }

    private static byte[] read(InputStream body) {
        try {
            return body.readNBytes(Rows.MAX_BYTES + 1);
        } catch (IOException e) {
            throw RefusedException.invalid("body", "broke off");
        }
    }
}
