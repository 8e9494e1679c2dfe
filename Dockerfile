FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
# Without scripts, so that this layer needs no source and is kept until the dependencies change.
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build

FROM node:22-bookworm-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
# Optional ones too, or TypeScript would come along as a peer of @nestjs/swagger.
RUN npm ci --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=dependencies /app/node_modules node_modules
COPY package.json LICENSE ./
COPY bin bin
COPY locales locales
COPY --from=build /app/dist dist
RUN chmod 755 bin/breakroom.js && ln -s breakroom.js bin/breakroom
ENV NODE_ENV=production PATH=/app/bin:$PATH
# The base image's user "node". Kubernetes can tell that a user is not root only from a number.
USER 1000:1000
EXPOSE 3000
# No shell and no npm stands between the container's signals and Node.
ENTRYPOINT ["breakroom"]
CMD ["serve"]
