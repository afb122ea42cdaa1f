The libraries in app/lib, under each licence that their poms declare. One that declares several is under each, with the
others in brackets. docs/install.md says which are copyleft, and what is fetched rather than bundled.
<#list licenseMap as entry>
<#if entry.getValue()?has_content>

${entry.getKey()}
<#list entry.getValue() as library>
<#assign others = []>
<#list licenseMap as other><#if other.getKey() != entry.getKey() && other.getValue()?seq_contains(library)><#assign others += [other.getKey()]></#if></#list>
  ${library.groupId}:${library.artifactId}:${library.version}<#if library.url??>  ${library.url}</#if><#if others?has_content>  [${others?join("; ")}]</#if>
</#list>
</#if>
</#list>
