package dev.relation.server.rest;

import static org.springframework.http.MediaType.APPLICATION_PROBLEM_JSON_VALUE;

import dev.relation.core.paging.PageRequest;
import dev.relation.core.service.Call;
import dev.relation.server.rest.endpoint.Headers;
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
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.method.HandlerMethod;

/** Adds to the OpenAPI document what the endpoints have in common: the token, paging, headers and problems. */
@Configuration(proxyBeanMethods = false)
class OpenApiConfiguration {
    private static final String BEARER = "bearer";
    private static final Map<String, String> PARAMETERS = Map.of(
            "id", "A user id, from 0 to 2^63-1",
            "other", "Another user's id",
            "ids", "User ids, separated by commas",
            "If-Match", "Apply only if the edge is still at this ETag");

    static {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Call.class, PageRequest.class);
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
            if (List.of(method.getMethod().getParameterTypes()).contains(PageRequest.class)) {
                addPaging(operation);
            }
            if (!operation.getTags().contains("Admin")) {
                addHeaders(operation, method);
            }
            Objects.requireNonNullElse(operation.getParameters(), List.<Parameter>of())
                    .forEach(parameter -> parameter.setDescription(
                            PARAMETERS.getOrDefault(parameter.getName(), parameter.getDescription())));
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
        if (method.hasMethodAnnotation(GetMapping.class)) {
            operation.addParametersItem(new HeaderParameter()
                    .name(Headers.SOURCE)
                    .description("The one store to ask; admins only")
                    .schema(new StringSchema()._enum(List.of("mysql", "redis", "neo4j"))));
            ok.addHeaderObject(Headers.SOURCE, header("local, redis, mysql or neo4j"));
            ok.addHeaderObject(Headers.STALE_MS, header("How old the answer may be, if older than promised"));
        } else {
            ok.addHeaderObject(HttpHeaders.ETAG, header("The version of the edge written"));
        }
    }

    private static Header header(String description) {
        return new Header().description(description).schema(new StringSchema());
    }
}
