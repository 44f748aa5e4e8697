import stripJsonComments from 'strip-json-comments';

/** Settings files often hold comments. Returns undefined for text that is not JSON even so. */
export function parseJsonSettings(text: string): unknown {
  try {
    return JSON.parse(stripJsonComments(text.replace(/^\ufeff/, '')));
  } catch {
    return undefined;
  }
}
