import { useLayoutEffect, useRef } from "preact/hooks";
import { api } from "./api";
import { useAttempt } from "./hooks";
import { Problem } from "./parts";
import { type AccountForm, useSession } from "./session";

export function AccountDialog({ kind, afterwards }: AccountForm) {
  const { refresh, showAccountForm } = useSession();
  const { attempt, busy, problem } = useAttempt(kind);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const isNew = kind === "sign-up";
  const submit = async (fields: FormData) => {
    const credentials = { name: `${fields.get("name")}`, password: `${fields.get("password")}` };
    await (isNew ? api.signUp(credentials) : api.signIn(credentials));
    await refresh();
    showAccountForm(null);
    afterwards?.();
  };
  return (
    <dialog ref={dialog} class="card" onClose={() => showAccountForm(null)}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          const fields = new FormData(event.currentTarget);
          void attempt(() => submit(fields));
        }}
      >
        <h2>{isNew ? "Join the club" : "Welcome back"}</h2>
        <label>
          Name
          <input name="name" required autocomplete="username" autocapitalize="none" />
        </label>
        {isNew && (
          <small>
            2 to 20 letters of any alphabet, with their accents, or digits, - and _. It must not
            look like another member's.
          </small>
        )}
        <label>
          {isNew ? "Password, of 8 characters or more" : "Password"}
          <input
            name="password"
            type="password"
            required
            autocomplete={isNew ? "new-password" : "current-password"}
          />
        </label>
        {!isNew && <small>If you have forgotten it, whoever runs this site can reset it.</small>}
        <Problem text={problem} />
        <div class="buttons">
          <button type="submit" class="primary" disabled={busy}>
            {isNew ? "Sign up" : "Sign in"}
          </button>
          <button type="button" onClick={() => showAccountForm(null)}>
            Cancel
          </button>
        </div>
        <button
          type="button"
          class="quiet"
          onClick={() => showAccountForm({ kind: isNew ? "sign-in" : "sign-up", afterwards })}
        >
          {isNew ? "I already have an account" : "I am new here"}
        </button>
      </form>
    </dialog>
  );
}
