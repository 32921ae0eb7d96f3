/** A form's submit handler, which is given the fields. One that the form lacks is empty, or has the `fallback`. */
export const onFields = (submit: (field: (name: string, fallback?: string) => string) => unknown) => (event: Event) => {
  event.preventDefault();
  const fields = new FormData(event.currentTarget as HTMLFormElement);
  submit((name, fallback = "") => String(fields.get(name) ?? fallback));
};
