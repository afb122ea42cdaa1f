package dev.relation.server.rest;

import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Marks the fields of a record as required in its schema, unless they are nullable. */
@Component
class RequiredFields implements ModelConverter {
    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Schema<?> schema = chain.next().resolve(type, context, chain);
        Class<?> raw = Json.mapper().constructType(type.getType()).getRawClass();
        if (schema != null && raw.isRecord()) {
            String ref = schema.get$ref();
            mark(
                    raw,
                    ref == null
                            ? schema
                            : context.getDefinedModels()
                                    .get(ref.substring(Components.COMPONENTS_SCHEMAS_REF.length())));
        }
        return schema;
    }

    private static void mark(Class<?> type, @Nullable Schema<?> schema) {
        if (schema == null || schema.getProperties() == null) {
            return;
        }
        var required = new ArrayList<>(schema.getProperties().keySet());
        for (RecordComponent field : type.getRecordComponents()) {
            if (field.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                required.remove(field.getName());
            }
        }
        schema.setRequired(required);
    }
}
