import { StrictMode, Suspense } from 'react';
import { createRoot } from 'react-dom/client';
import './shared/theme.css';
import './shared/components.css';
import { Router } from './router.js';
import { applyTheme } from './shared/settings.js';

applyTheme();

// A sign-in link to the page that is already open changes only the fragment, which loads nothing.
addEventListener('hashchange', ({ newURL }) => {
  if (newURL.includes('#token=')) location.reload();
});

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <Suspense>
        <Router />
      </Suspense>
    </StrictMode>,
  );
}
