package dev.relation.server.rest;

import static org.springframework.http.MediaType.APPLICATION_PROBLEM_JSON_VALUE;

import dev.relation.core.paging.PageRequest;
import dev.relation.core.service.Call;
import dev.relation.server.rest.endpoint.Headers;
import dev.relation.server.rest.endpoint.IfMatch;
import dev.relation.server.rest.problem.Problem;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.headers.Header;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.method.HandlerMethod;

/** Adds to the OpenAPI document what the endpoints have in common: the token, paging, headers and problems. */
@Configuration(proxyBeanMethods = false)
class OpenApiConfiguration {
    private static final String BEARER = "bearer";

    /** They are described as text, since JavaScript rounds numbers above 2^53. */
    private static final Map<String, String> IDS = Map.of(
            "id", "A user id, from 0 to 2^63-1",
            "other", "Another user's id",
            "ids", "User ids, separated by commas");

    static {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Call.class, PageRequest.class, IfMatch.class);
    }

    @Bean
    OpenAPI openApi() {
        var bearer = new SecurityScheme()
                .type(SecurityScheme.Type.HTTP)
                .scheme(BEARER)
                .bearerFormat("JWT")
                .description("On a local stack: relation token --scope service");
        var components = new Components().addSecuritySchemes(BEARER, bearer);
        var models = new ModelConverters(true);
        models.addConverter(new RequiredFields());
        models.read(Problem.class).forEach(components::addSchemas);
        return new OpenAPI()
                .info(new Info().title("Relation").version("v1").description("Follows, requests, blocks and mutes."))
                .addServersItem(new Server().url("/"))
                .components(components)
                .addSecurityItem(new SecurityRequirement().addList(BEARER));
    }

    @Bean
    OperationCustomizer commonParts() {
        return (operation, method) -> {
            if (takes(method, PageRequest.class)) {
                addPaging(operation);
            }
            if (!operation.getTags().contains("Admin")) {
                addHeaders(operation, method);
            }
            Objects.requireNonNullElse(operation.getParameters(), List.<Parameter>of()).stream()
                    .filter(parameter -> IDS.containsKey(parameter.getName()))
                    .forEach(id -> id.description(IDS.get(id.getName())).schema(new StringSchema()));
            var problem = new MediaType().schema(new Schema<>().$ref(Problem.class.getSimpleName()));
            operation
                    .getResponses()
                    .addApiResponse(
                            "default",
                            new ApiResponse()
                                    .description("A refusal or a failure")
                                    .content(new Content().addMediaType(APPLICATION_PROBLEM_JSON_VALUE, problem)));
            return operation;
        };
    }

    private static void addPaging(Operation operation) {
        var limit = new IntegerSchema()
                ._default(PageRequest.DEFAULT_LIMIT)
                .minimum(BigDecimal.ONE)
                .maximum(BigDecimal.valueOf(PageRequest.MAX_LIMIT));
        operation.addParametersItem(new QueryParameter().name("limit").schema(limit));
        operation.addParametersItem(new QueryParameter()
                .name("cursor")
                .description("The nextCursor of the page before")
                .schema(new StringSchema()));
    }

    private static void addHeaders(Operation operation, HandlerMethod method) {
        operation.addParametersItem(new HeaderParameter()
                .name(Headers.TOKEN)
                .description("The token of a write that this call must reflect")
                .schema(new StringSchema()));
        if (method.getMethod().getReturnType() != ResponseEntity.class) {
            return;
        }
        ApiResponse ok = Objects.requireNonNull(operation.getResponses().get("200"));
        if (takes(method, IfMatch.class)) {
            operation.addParametersItem(new HeaderParameter()
                    .name(HttpHeaders.IF_MATCH)
                    .description("Apply only if the edge is still at this ETag")
                    .schema(new StringSchema()));
            ok.addHeaderObject(HttpHeaders.ETAG, header("The version of the edge written"));
        } else {
            operation.addParametersItem(new HeaderParameter()
                    .name(Headers.SOURCE)
                    .description("The one store to ask; admins only")
                    .schema(new StringSchema()._enum(List.of("mysql", "redis", "neo4j"))));
            ok.addHeaderObject(Headers.SOURCE, header("local, redis, mysql, neo4j or search"));
            ok.addHeaderObject(Headers.STALE_MS, header("How old the answer may be, if older than promised"));
        }
    }

    private static boolean takes(HandlerMethod method, Class<?> type) {
        return List.of(method.getMethod().getParameterTypes()).contains(type);
    }

    private static Header header(String description) {
        return new Header().description(description).schema(new StringSchema());
    }
}
