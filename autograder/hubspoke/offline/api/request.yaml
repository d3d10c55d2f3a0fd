# The shape of a request, as JSON Schema. Fields and kinds of block that are not listed pass unread.
# validate.py has the rules that compare one field with another.
required: [model, messages]
properties:
  model: &text {type: string}
  max_tokens: {type: integer, minimum: 0}
  stream: &optional_flag {type: [boolean, "null"]}
  cache_control: &cache_mark
    type: [object, "null"]
    required: [type]
    properties: {type: {enum: [ephemeral]}, ttl: {enum: [5m, 1h, null]}}
  messages:
    type: array
    items:
      type: object
      required: [role, content]
      properties:
        role: {enum: [user, assistant, system]}
        content: &content {type: [string, array], items: &block {$ref: "#/$defs/block"}}
  system:
    type: [string, array, "null"]
    items: {allOf: [*block, {properties: {type: {enum: [text]}}}]}
  stop_sequences: {type: [array, "null"], items: *text}
  tools:
    type: [array, "null"]
    items:
      type: object
      properties:
        type: &optional_text {type: [string, "null"]}
        name: *optional_text
        description: *optional_text
        cache_control: *cache_mark
      if: {properties: {type: {enum: [custom, "", null]}}}
      then:
        required: [name, input_schema]
        properties:
          name: {type: string, pattern: "^[a-zA-Z0-9_-]{1,128}$"}
          input_schema: {type: object, required: [type], properties: {type: {enum: [object]}}}
      else:
        if: {required: [type], properties: {type: {pattern: "^web_search_"}}}
        then:
          required: [name]
          properties: {name: {enum: [web_search]}, max_uses: {type: [integer, "null"], minimum: 1}}
  tool_choice:
    type: [object, "null"]
    required: [type]
    properties: {type: {enum: [auto, any, tool, none]}}
    if: {required: [type], properties: {type: {const: tool}}}
    then: {required: [name], properties: {name: *text}}
  thinking:
    type: [object, "null"]
    required: [type]
    properties: {type: *text, block_binding: {type: [object, "null"]}}
    if: {required: [type], properties: {type: {const: enabled}}}
    then: {required: [budget_tokens], properties: {budget_tokens: {type: integer, minimum: 1024}}}
  output_format: &format
    type: [object, "null"]
    required: [type, schema]
    properties: {type: {enum: [json_schema]}, schema: &mapping {type: object}}
  output_config: {type: [object, "null"], properties: {format: *format}}

$defs:
  block:
    type: object
    required: [type]
    properties: {type: *text, cache_control: *cache_mark}
    allOf:
      - if: {required: [type], properties: {type: {const: text}}}
        then:
          required: [text]
          properties: {text: *text, citations: {type: [array, "null"], items: *mapping}}
      - if: {required: [type], properties: {type: {const: thinking}}}
        then: {required: [thinking, signature], properties: {thinking: *text, signature: *text}}
      - if: {required: [type], properties: {type: {enum: [tool_use, server_tool_use]}}}
        then: {required: [id, name, input], properties: {id: *text, name: *text, input: *mapping}}
      - if: {required: [type], properties: {type: {const: tool_result}}}
        then:
          required: [tool_use_id]
          properties:
            tool_use_id: *text
            is_error: *optional_flag
            content: {type: [string, array, "null"], items: *block}
      - if: {required: [type], properties: {type: {const: web_search_tool_result}}}
        then:
          required: [tool_use_id, content]
          properties: {tool_use_id: *text, content: {type: [array, object], items: *block}}
      - if: {required: [type], properties: {type: {const: web_search_result}}}
        then:
          required: [url, title, encrypted_content]
          properties: {url: *text, title: *text, encrypted_content: *text}
      - if: {required: [type], properties: {type: {const: search_result}}}
        then:
          required: [source, title, content]
          properties: {source: *text, title: *text, content: {type: array, items: *block}}
      - if: {required: [type], properties: {type: {const: image}}}
        then: {required: [source], properties: {source: *mapping}}
      - if: {required: [type], properties: {type: {const: document}}}
        then:
          required: [source]
          properties:
            source:
              type: object
              required: [type]
              properties: {type: *text}
              allOf:
                - if: {required: [type], properties: {type: {const: text}}}
                  then: {required: [data], properties: {data: *text}}
                - if: {required: [type], properties: {type: {const: content}}}
                  then: {required: [content], properties: {content: *content}}
  # What a saved trace must have of a reply.
  reply:
    required: [content, usage]
    properties:
      content: {type: array, items: *block}
      usage: {type: object, patternProperties: {_tokens$: {type: [integer, "null"]}}}
