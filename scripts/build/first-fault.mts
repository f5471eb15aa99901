import { _, type Ajv, type CodeKeywordDefinition } from 'ajv';

/**
 * A good message needs all the errors of one object, but `allErrors` would also keep one for each of a million bad items.
 * This ends the loop over a list or a map at its first bad member, which changes no verdict.
 */
export function stopAtFirstBadMember(ajv: Ajv): void {
  for (const keyword of ['items', 'additionalProperties', 'propertyNames']) {
    const definition = ajv.getKeyword(keyword) as CodeKeywordDefinition;
    const { code } = definition;
    definition.code = (context) => {
      const { gen } = context;
      const [subschema, error] = [context.subschema.bind(context), context.error.bind(context)];
      context.error = (...args) => {
        error(...args);
        gen.break();
      };
      context.subschema = (member, valid) => {
        const inner = subschema(member, valid);
        // That keyword goes on to report an error of its own.
        if (keyword !== 'propertyNames') gen.if(_`!${valid}`, () => gen.break());
        return inner;
      };
      code(context);
    };
  }
}
