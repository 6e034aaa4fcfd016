const form = document.forms[0];
form.secret.value = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
form.submit();
